/** A sensor's envelope: the most rules that it sustains at each payload size on a saturated link (Schaelicke 2003). */
import { z } from 'zod';
import { LIMITS } from '../../limits';
import { between, listOf, nameSchema, noticeSchema, optional } from '../../schema';

export const MAX_ENVELOPE_POINTS = 100;

export const ruleCountSchema = between(0, 1e9).int('Must be a whole number.');
export const linkRateSchema = z
  .number('Enter a rate.')
  .min(1e6, 'Must be at least 1 Mbit/s.')
  .max(1e13, 'Is too large.');

export const pointSchema = z.strictObject({
  payloadBytes: between(1, 65_535).int('Must be a whole number.').describe('TCP payload, without any header.'),
  maxHeaderRules: ruleCountSchema,
  maxPayloadRules: ruleCountSchema,
  packetsPerSecond: optional(between(1, 1e12)).describe('What the test sent, where that was not the line rate.'),
});
export type EnvelopePoint = z.infer<typeof pointSchema>;

export const envelopeSchema = z
  .strictObject({
    model: nameSchema,
    linkBitsPerSecond: linkRateSchema,
    points: listOf(pointSchema, MAX_ENVELOPE_POINTS)
      .min(1, 'Give at least one payload size.')
      .refine(
        (points) => new Set(points.map(({ payloadBytes }) => payloadBytes)).size === points.length,
        'Give each payload size once.',
      ),
    warnings: listOf(noticeSchema, LIMITS.warnings).default([]),
  })
  .describe('The most header rules, or payload rules, that a sensor sustains with under 2.5% loss.')
  .meta({ id: 'SensorEnvelope' });
export type Envelope = z.infer<typeof envelopeSchema>;
