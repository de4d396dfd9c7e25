/** A plan's sheets may have been edited since they were copied. A report must not cite a version for other figures. */
import { isSameSheet } from '../devices/same-sheet';
import type { Sheet } from '../devices/sheet';
import type { CheckedPin, Pin } from './pin';
import type { Plan } from './plan';

/** Gives nothing for a version that the catalogue at hand does not hold. */
type FindSheet = (reference: string) => Promise<Sheet | undefined> | Sheet | undefined;

async function check(copy: Sheet | null, pin: Pin | null, find: FindSheet): Promise<CheckedPin | null> {
  const original = pin && (await find(`${pin.id}@${pin.version}`));
  return pin && copy && original ? { ...pin, isEdited: !isSameSheet(copy, original) } : pin;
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
