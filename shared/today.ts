/** Like 2026-03-31, in UTC. */
export function today(): string {
  return new Date().toISOString().slice(0, 10);
}
