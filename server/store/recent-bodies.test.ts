import { expect, test } from 'vitest';
import { RecentBodies } from './recent-bodies';

test('a body is parsed again only when it has changed, or has made room for others', () => {
  const parsed: string[] = [];
  const recent = new RecentBodies((id, body) => parsed.push(`${id} ${body.length}`));
  for (const body of ['1', '1', '22', '22']) recent.documentOf('a', body);
  recent.documentOf('b', 'x'.repeat(299_999));
  recent.documentOf('a', '22');
  expect(parsed).toEqual(['a 1', 'a 2', 'b 299999', 'a 2']);
});
