/** What two devices carry in series. */
import { SimpleGrid, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import type { BuiltIn } from '../../shared/catalogue/versions';
import { deviceName, type Sheet } from '../../shared/devices/sheet';
import type { Answer } from '../../shared/explain/answer';
import { withCosts } from '../../shared/model/datasheet';
import { AS_MEASURED, isTuned, type IpsSettings } from '../../shared/model/scenario';
import type { Plan } from '../../shared/plans/plan';
import { chainAnswer } from '../../shared/questions/chain/answer';
import { devices, pinOf } from '../api/documents';
import { Section } from '../components/containers';
import { StoredPicker } from '../documents/picker';
import { NewerVersion } from '../documents/sheet-versions';
import { NumberField } from '../fields/fields';
import { PERCENT } from '../fields/notations';
import type { DraftProps } from '../plan/draft';
import { fieldOf } from '../plan/scenario-inputs';
import { BypassFields } from './bypass-fields';
import { QuestionPanel, settingsUpdater, type QuestionProps } from './question-panel';

const answerOf = (plan: Plan): Answer => chainAnswer(plan, plan.parts.chain);

const SHARES = [
  { field: 'deviceShare', label: 'Traffic to the plan’s device (%)', isOther: false, isFlood: false },
  { field: 'otherDeviceShare', label: 'Traffic to the other device (%)', isOther: true, isFlood: false },
  { field: 'deviceFloodShare', label: 'SYN flood to the plan’s device (%)', isOther: false, isFlood: true },
  { field: 'otherDeviceFloodShare', label: 'SYN flood to the other device (%)', isOther: true, isFlood: true },
] as const;

const TUNING_PATH = 'parts.chain.otherDeviceTuning';

/** Settings that were made are always shown, so that they can be cleared after a change of device. */
function OtherTuning({ draft, update }: DraftProps): ReactElement | null {
  const { otherDevice: device, otherDeviceTuning } = draft.parts.chain;
  // A draft that the tab kept through an upgrade has none.
  const tuning = { ...AS_MEASURED, ...otherDeviceTuning };
  if (!device || (!withCosts(device).ips && !isTuned(tuning))) return null;
  const change = (settings: Partial<IpsSettings>): void =>
    settingsUpdater(update, 'chain')({ otherDeviceTuning: { ...tuning, ...settings } });
  return (
    <Section title={`IPS settings of ${deviceName(device)}`}>
      <SimpleGrid cols={{ base: 2, sm: 3 }} spacing="xs">
        {(['instances', 'depthBytes', 'ipsRules'] as const).map((name) => (
          <NumberField
            key={name}
            {...fieldOf(name, { ...draft, device })}
            path={`${TUNING_PATH}.${name}`}
            value={tuning[name]}
            onChange={(value) => change({ [name]: value })}
          />
        ))}
      </SimpleGrid>
      <BypassFields path={`${TUNING_PATH}.bypass`} traffic={draft.traffic} bypass={tuning.bypass} onChange={change} />
    </Section>
  );
}

export function ChainQuestion(props: QuestionProps): ReactElement {
  const { device, scenario, parts } = props.draft;
  const { otherDevice, otherDeviceFrom } = parts.chain;
  const change = settingsUpdater(props.update, 'chain');
  const take = (entry: BuiltIn<Sheet>): void => change({ otherDevice: entry.document, otherDeviceFrom: pinOf(entry) });
  // A flood's shares are shown when there is a flood. One that was changed is always shown, since it may have a fault.
  const shares = SHARES.filter(
    ({ field, isFlood }) => !isFlood || scenario.synFloodPerSecond || parts.chain[field] !== 1,
  );
  return (
    <QuestionPanel {...props} name="chain" answerOf={answerOf}>
      <Text size="sm">
        Two boxes in series, such as a firewall and an IPS. The second gets less than all the traffic where the first
        drops some, or sends it another way.
      </Text>
      <StoredPicker label="The other device" collection={devices} picked={otherDevice} onPick={take} />
      {otherDevice && otherDeviceFrom && <NewerVersion {...otherDeviceFrom} sheet={otherDevice} onTake={take} />}
      <SimpleGrid cols={2} spacing="xs">
        {shares.map(({ field, label, isOther }) => {
          const sheet = isOther ? otherDevice : device;
          return (
            <NumberField
              key={field}
              label={label}
              description={sheet && deviceName(sheet)}
              path={`parts.chain.${field}`}
              notation={PERCENT}
              isRequired
              value={parts.chain[field]}
              onChange={(value) => change({ [field]: value })}
            />
          );
        })}
      </SimpleGrid>
      <OtherTuning draft={props.draft} update={props.update} />
    </QuestionPanel>
  );
}
