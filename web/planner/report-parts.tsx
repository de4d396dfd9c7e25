/** Which further questions go into the plan's own report. */
import { Checkbox, Group, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { QUESTION_NAMES, QUESTION_TITLES, type QuestionName } from '../../shared/questions/choices';
import { Fold } from '../components/fold';
import type { ViewProps } from './views';

type Props = Omit<ViewProps, 'plan'>;

export function IncludeCheckbox({
  name,
  label,
  draft,
  update,
}: Props & { name: QuestionName; label: string }): ReactElement {
  const include = (isOn: boolean): void =>
    update((current) => ({
      include: QUESTION_NAMES.filter((part) => (part === name ? isOn : current.include.includes(part))),
    }));
  return (
    <Checkbox
      size="xs"
      label={label}
      checked={draft.include.includes(name)}
      onChange={({ target }) => include(target.checked)}
    />
  );
}

export function ReportParts(props: Props): ReactElement {
  const parts = ['this result', ...props.draft.include.map((name) => QUESTION_TITLES[name])];
  return (
    <Fold title={`In the report: ${parts.join(', ')}`} className="aside">
      <Group gap="sm">
        {QUESTION_NAMES.map((name) => (
          <IncludeCheckbox key={name} name={name} label={QUESTION_TITLES[name]} {...props} />
        ))}
      </Group>
      <Text size="xs" c="dimmed">
        Each is set up under its own tab.
      </Text>
    </Fold>
  );
}
