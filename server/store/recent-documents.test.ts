import { expect, test } from 'vitest';
import { RecentDocuments } from './recent-documents';

test('a version is parsed again only when it has made room for others', () => {
  const parsed: string[] = [];
  const recent = new RecentDocuments();
  const read = (stamp: string, body: string) => recent.keep(stamp, body, () => parsed.push(stamp));
  for (const stamp of ['a@1', 'a@1', 'a@2', 'a@2']) read(stamp, '22');
  read('b@1', 'x'.repeat(299_998));
  expect([recent.get('a@1'), recent.get('a@2')]).toEqual([undefined, 2]);
  read('a@1', '22');
  expect(parsed).toEqual(['a@1', 'a@2', 'b@1', 'a@1']);
});
