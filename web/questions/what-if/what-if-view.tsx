import { Input, NativeSelect, SimpleGrid, Text } from '@mantine/core';
import { useDeferredValue, useMemo, type ReactElement } from 'react';
import type { Answer } from '../../../shared/explain/answer';
import { predictOrNull } from '../../../shared/explain/predict';
import type { Plan } from '../../../shared/plans/plan';
import { HA_MODES, INPUT_NAMES } from '../../../shared/questions/choices';
import { whatIfAnswer } from '../../../shared/questions/what-if/answer';
import type { InputName } from '../../../shared/questions/what-if/schema';
import { variantOf } from '../../../shared/questions/what-if/variant';
import { unavailableOf } from '../../../shared/questions/what-if/what-if';
import { EditableRows } from '../../fields/editable-rows';
import { useFault } from '../../fields/faults';
import { HINT_BELOW, NumberField } from '../../fields/fields';
import { COUNT } from '../../fields/notations';
import { partUpdater, type ViewProps } from '../../planner/views';
import { PartPanel } from '../part-panel';
import { blankSweep, SweepRow } from './sweep-row';

const answerOf = (plan: Plan): Answer => whatIfAnswer(plan, plan.parts.whatIf);

const MODE_LABELS = { 'active-passive': 'One works, the rest stand by', 'active-active': 'All share the work' };

function offeredInputs(plan: Plan | null): readonly InputName[] {
  if (!plan || !predictOrNull(plan.device, plan.traffic, plan.scenario)) return INPUT_NAMES;
  const unavailable = new Set(unavailableOf(variantOf(plan, null)).map(({ input }) => input));
  return INPUT_NAMES.filter((input) => !unavailable.has(input));
}

export function WhatIfView(props: ViewProps): ReactElement {
  const { draft, update } = props;
  const { sweeps, haMembers, haMode } = draft.parts.whatIf;
  const change = partUpdater(update, 'whatIf');
  const plan = useDeferredValue(props.plan);
  const offered = useMemo(() => offeredInputs(plan), [plan]);
  const unswept = offered.find((name) => sweeps.every(({ input }) => input !== name));
  const classNames = draft.traffic.classes.map(({ name }) => name);
  const fault = useFault('parts.whatIf.sweeps');
  return (
    <PartPanel {...props} name="whatIf" answerOf={answerOf}>
      <Text size="sm">See what breaks this device. Each chart changes one input and keeps the rest.</Text>
      <EditableRows
        label="Inputs to sweep"
        addLabel="Add a chart"
        columns={[['Input to change'], ['From', 80], ['To', 80]]}
        minWidth={320}
        rows={sweeps}
        onChange={(changed) => change({ sweeps: changed })}
        newRow={() => blankSweep(unswept ?? 'syn-flood')}
        renderRow={(row) => <SweepRow {...row} offered={offered} classNames={classNames} />}
        footer={
          <Text size="xs" c="dimmed">
            Left empty, the range suits the device.
          </Text>
        }
      />
      {fault && <Input.Error>{fault}</Input.Error>}
      <SimpleGrid cols={2} spacing="xs">
        <NumberField
          size="xs"
          label="Devices in the HA group"
          description="High availability: 2 is a pair"
          path="parts.whatIf.haMembers"
          notation={COUNT}
          isRequired
          value={haMembers}
          onChange={(value) => change({ haMembers: value ?? NaN })}
        />
        <NativeSelect
          size="xs"
          label="HA mode"
          description={MODE_LABELS[haMode]}
          inputWrapperOrder={HINT_BELOW}
          data={HA_MODES}
          value={haMode}
          onChange={({ target }) => change({ haMode: HA_MODES[target.selectedIndex] })}
        />
      </SimpleGrid>
    </PartPanel>
  );
}
