import { describe, expect, test } from 'vitest';
import { NFTABLES, SURICATA } from '../../bench/accuracy/engines';
import { leaveOut } from '../../bench/accuracy/trials';
import { device, preset } from '../../fixtures/testing/documents';
import { predict } from '../explain/predict';
import { calibrate, validate } from '../questions/calibration';

describe.for([
  { engine: NFTABLES, median: 0.04, worst: 0.1 },
  { engine: SURICATA, median: 0.06, worst: 0.2 },
])('$engine.id', ({ engine, median, worst }) => {
  const { sheet, validation } = calibrate(engine.measured, engine.identity);
  const mixes = validation.runs.filter((_, at) => engine.isMix(engine.measured.runs[at]!));

  test('each mix is predicted from the other runs', () => {
    const errors = mixes.map(({ capacityError }) => Math.abs(capacityError)).toSorted((a, b) => a - b);
    expect(mixes.every(({ isLeftOut }) => isLeftOut)).toBe(true);
    expect(errors[Math.floor(errors.length / 2)]).toBeLessThan(median);
    expect(errors.at(-1)).toBeLessThan(worst);
    expect(sheet.accuracy!.lowFactor).toBeGreaterThan(1 - worst);
    expect(sheet.accuracy!.highFactor).toBeLessThan(1 + worst);
  });

  test('a left-out figure is what a calibration without that run predicts', () => {
    const { measured, ours } = leaveOut(engine, engine.measured.runs.at(-1)!);
    expect(ours / measured - 1).toBeCloseTo(validation.runs.at(-1)!.capacityError, 3);
  });

  test('the catalogue holds this fit', () => {
    const times = (costs) => validate(costs, engine.measured).runs.map(({ predictedSeconds }) => predictedSeconds);
    const fitted = times(sheet);
    expect(times(device(engine.id)).map((seconds, at) => seconds / fitted[at]!)).toEqual(
      fitted.map(() => expect.closeTo(1, 5)),
    );
    expect(device(engine.id).accuracy!.lowFactor).toBeCloseTo(sheet.accuracy!.lowFactor, 5);
  });

  test('the range is the interval, lowered by a quarter for CPU time', () => {
    const { range, capacity } = predict(sheet, preset('wikipedia-1'));
    expect(range.lowBitsPerSecond / capacity.bitsPerSecond).toBeCloseTo(0.75 * sheet.accuracy!.lowFactor);
    expect(range.highBitsPerSecond / capacity.bitsPerSecond).toBeCloseTo(sheet.accuracy!.highFactor);
  });
});

test('a spoiled run is marked as an outlier', () => {
  const runs = NFTABLES.measured.runs.map((run) =>
    run.name === 'tp2_r0' ? { ...run, seconds: run.seconds * 2 } : run,
  );
  const { validation } = calibrate({ ...NFTABLES.measured, runs }, NFTABLES.identity);
  expect(validation.runs.filter(({ isOutlier }) => isOutlier).map(({ run }) => run)).toEqual(['tp2_r0']);
});
