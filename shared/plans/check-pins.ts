/** A plan's sheets may have been edited or replaced since they were copied. A report that cites a version says so. */
import type { BuiltIn } from '../built-in';
import { isSameSheet } from '../devices/same-sheet';
import type { Sheet } from '../devices/sheet';
import type { CheckedPin, Pin } from './pin';
import type { Plan } from './plan';

/** Gives nothing for a version that the catalogue at hand does not hold. */
type FindSheet = (reference: string) => Promise<BuiltIn<Sheet> | undefined> | BuiltIn<Sheet> | undefined;

async function check(copy: Sheet | null, pin: Pin | null, find: FindSheet): Promise<CheckedPin | null> {
  const original = pin && (await find(`${pin.id}@${pin.version}`));
  if (!pin || !copy || !original) return pin;
  const current = await find(pin.id);
  const isReplaced = current && !isSameSheet(current.document, original.document);
  return {
    ...pin,
    isEdited: !isSameSheet(copy, original.document),
    ...(isReplaced && { replacedBy: current.version }),
  };
}

export async function checkPins(plan: Plan, find: FindSheet): Promise<Plan> {
  const { chain } = plan.parts;
  const otherDeviceFrom = await check(chain.otherDevice, chain.otherDeviceFrom, find);
  return {
    ...plan,
    deviceFrom: await check(plan.device, plan.deviceFrom, find),
    parts: { ...plan.parts, chain: { ...chain, otherDeviceFrom } },
  };
}
