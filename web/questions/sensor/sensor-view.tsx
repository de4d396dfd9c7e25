import { NativeSelect, SimpleGrid, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { EVIDENCE_LABELS } from '../../../shared/devices/sheet';
import type { Answer } from '../../../shared/explain/answer';
import type { Plan } from '../../../shared/plans/plan';
import { sensorAnswer } from '../../../shared/questions/sensor/answer';
import { PLATFORMS } from '../../../shared/questions/sensor/platforms';
import { PLATFORM_IDS } from '../../../shared/questions/sensor/schema';
import { Fold } from '../../components/fold';
import { HINT_BELOW, NumberField } from '../../fields/fields';
import { COUNT } from '../../fields/notations';
import { partUpdater, type ViewProps } from '../../planner/views';
import { offerUndo } from '../../undo/offer';
import { PartPanel } from '../part-panel';
import { EnvelopeUpload } from './envelope-upload';

const answerOf = (plan: Plan): Answer => sensorAnswer(plan, plan.parts.sensor);

const OWN = 'own';
const PLATFORM_CHOICES = {
  group: EVIDENCE_LABELS.paper,
  items: PLATFORM_IDS.map((id) => ({ value: id, label: PLATFORMS[id].envelope.model })),
};

const RULE_FIELDS = [
  { field: 'headerRules', label: 'Header rules', description: 'They test only addresses, ports and flags' },
  { field: 'payloadRules', label: 'Payload rules', description: 'They search each packet’s content' },
] as const;

export function SensorView(props: ViewProps): ReactElement {
  const settings = props.draft.parts.sensor;
  const { platform, envelope } = settings;
  const change = partUpdater(props.update, 'sensor');
  const own = envelope ? [{ group: EVIDENCE_LABELS.user, items: [{ value: OWN, label: envelope.model }] }] : [];
  const choose = (value: string): void => {
    const chosen = PLATFORM_IDS.find((id) => id === value);
    if (!chosen) return;
    change({ platform: chosen, envelope: null });
    if (envelope)
      offerUndo({ message: `Removed the measurements of ${envelope.model}.`, undo: () => change({ envelope }) });
  };
  return (
    <PartPanel {...props} name="sensor" answerOf={answerOf}>
      <Text size="sm">
        How many rules an intrusion detection sensor can apply to this traffic before it loses packets.
      </Text>
      <NativeSelect
        label="Sensor"
        description={!envelope && 'A computer of 2003, tested on a link of 100 Mbit/s.'}
        inputWrapperOrder={HINT_BELOW}
        data={[...own, PLATFORM_CHOICES]}
        value={envelope ? OWN : platform}
        onChange={({ target }) => choose(target.value)}
      />
      <Fold title="Use a sensor of your own">
        <EnvelopeUpload envelope={envelope} onRead={(read) => change({ envelope: read })} />
      </Fold>
      <SimpleGrid cols={2} spacing="xs">
        {RULE_FIELDS.map(({ field, ...input }) => (
          <NumberField
            key={field}
            {...input}
            path={`parts.sensor.${field}`}
            notation={COUNT}
            value={settings[field]}
            onChange={(value) => change({ [field]: value })}
          />
        ))}
      </SimpleGrid>
    </PartPanel>
  );
}
