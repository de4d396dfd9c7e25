import { Group, Radio } from '@mantine/core';
import type { ReactElement } from 'react';
import { TERM_SETS, type TermSet } from '../../shared/model/choices';

const LABELS: Record<TermSet, string> = { extended: 'Extended model', published: 'Published model' };

export function TermsSwitch({ terms, onChange }: { terms: TermSet; onChange: (terms: TermSet) => void }): ReactElement {
  return (
    <Radio.Group
      label="Predict with"
      description="The published model has only the terms of the SyFi and PreNIPS papers. The extended one adds this sheet’s others."
      inputWrapperOrder={['label', 'input', 'description']}
      value={terms}
      onChange={(value) => onChange(value === 'published' ? value : 'extended')}
    >
      <Group my={4} style={{ rowGap: 4 }}>
        {TERM_SETS.map((value) => (
          <Radio key={value} value={value} label={LABELS[value]} />
        ))}
      </Group>
    </Radio.Group>
  );
}
