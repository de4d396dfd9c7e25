function typeOf(value: unknown): string {
  return Array.isArray(value) ? 'array' : typeof value;
}

/**
 * The fields of a frozen answer that today's lacks, or has with another type. Figures may be corrected, so values do not
 * count: nor does one that has become known or unknown, nor the length or order of a list.
 */
export function lostFields(frozen: unknown, today: unknown, at = 'answer'): string[] {
  if (today === undefined) return [`${at} is gone`];
  if (frozen === null || today === null) return [];
  if (typeOf(frozen) !== typeOf(today)) return [`${at} is no longer ${typeOf(frozen)}`];
  if (Array.isArray(frozen) && Array.isArray(today)) {
    if (today.length === 0) return [];
    const unmatched = frozen.filter((item) => today.every((other) => lostFields(item, other).length > 0));
    return [...new Set(unmatched.flatMap((item) => lostFields(item, today[0], `${at}[]`)))];
  }
  if (typeof frozen !== 'object' || typeof today !== 'object') return [];
  return Object.entries(frozen).flatMap(([name, value]) =>
    lostFields(value, Reflect.get(today, name), `${at}.${name}`),
  );
}
