import { describe, expect, test } from 'vitest';
import { DATABASES } from '../../fixtures/testing/databases';
import { device, sheetOf } from '../../fixtures/testing/documents';
import { firewall, ifMatch, PLAN, RATES, read, save, startHosting, VENDOR } from '../../fixtures/testing/hosting';
import { cellsOf, workbookOf } from '../../fixtures/testing/workbooks';
import { CATALOGUE } from '../../shared/catalogue/devices';
import { sheetSchema } from '../../shared/devices/sheet';
import { templateCsv, TEMPLATES } from '../../shared/devices/templates';
import { checkPins, planSchema } from '../../shared/plans/plan';

const DATASHEET = sheetSchema.parse({
  formatVersion: 1,
  kind: 'cost-sheet',
  vendor: VENDOR,
  model: 'Claimed',
  evidence: 'vendor',
  datasheet: { largePacketBitsPerSecond: 5e9, ipsBitsPerSecond: 1e9 },
});

function line(...rows: string[]): string {
  return [RATES, ...rows.map((row) => `${VENDOR},${row}`)].join('\n');
}

describe.for(DATABASES)('on %s', (kind) => {
  test('an upload adds devices and versions, and a dry run says which without storing them', async (context) => {
    const { token, vendor, anonymous } = await startHosting(context, kind);
    const [one, two] = (await token('POST', '/devices', line('One,30000,300000', 'Two,30000,300000'))).json().items;
    const next = line('One,30000,300000', 'TWO,40000,300000', 'Three,30000,300000');
    const known = [
      { id: one.id, version: 1, change: 'unchanged' },
      { id: two.id, version: 2, change: 'version' },
    ];

    const preview = await vendor('POST', '/devices?dryRun=true', next);
    expect([preview.statusCode, preview.json().items]).toMatchObject([200, [...known, { id: null, change: 'new' }]]);
    expect((await read(anonymous, '/devices?builtIn=false')).items).toMatchObject([{ version: 1 }, { version: 1 }]);

    expect((await vendor('POST', '/devices', next)).json().items).toMatchObject([
      ...known,
      { version: 1, change: 'new' },
    ]);
    expect((await read(anonymous, `/devices/${two.id}@1`)).document.firewall.tcpFirstSeconds.value).toBe(1 / 30_000);
    expect((await read(anonymous, `/devices/${two.id}`)).document.firewall.tcpFirstSeconds.value).toBe(1 / 40_000);
  });

  test('another configuration, firmware or owner is another device', async (context) => {
    const { token, member, stranger } = await startHosting(context, kind);
    const paths = [
      await save(token, 'devices', firewall('One')),
      await save(token, 'devices', firewall('One', { firmware: '7' })),
      await save(token, 'devices', firewall('One', { configuration: '7' })),
      await save(member, 'devices', firewall('One')),
      await save(stranger, 'devices', firewall('One')),
    ];
    expect(new Set(paths).size).toBe(5);
  });

  test('nothing makes twins: one upload, several at once, a rename or a copy', async (context) => {
    const { member } = await startHosting(context, kind);
    expect((await member('POST', '/devices', [firewall('One'), firewall('ONE')])).json()).toMatchObject({
      status: 400,
      detail: expect.stringContaining('more than once'),
    });
    await Promise.all([1, 2, 3, 4, 5, 6].map((cores) => save(member, 'devices', firewall('One', { cores }))));
    expect((await read(member, '/devices?mine=true')).items).toMatchObject([{ version: 6 }]);

    const path = await save(member, 'devices', firewall('Two'));
    expect((await member('PATCH', path, { name: 'one' })).statusCode).toBe(409);
    const copy = async (): Promise<string> => (await member('POST', `${path}/copies`)).json().model;
    expect([await copy(), await copy()]).toEqual(['Two (copy)', 'Two (copy 2)']);
  });

  test('a vendor publishes under its own name, in its own spelling, and no other', async (context) => {
    const { token, vendor, anonymous } = await startHosting(context, kind);
    const foreign = firewall('One', { vendor: 'Rival' });
    for (const query of ['', '?dryRun=true']) {
      expect((await token('POST', `/devices${query}`, [firewall('Two'), foreign])).statusCode).toBe(403);
    }
    const path = await save(token, 'devices', firewall('One', { vendor: 'ＡＣＭＥNE\u0301TWORKS' }));
    expect((await token('PUT', path, foreign, ifMatch(1))).statusCode).toBe(403);
    expect((await vendor('POST', '/devices/sonicwall-e5500/copies')).json()).toMatchObject({ published: false });
    expect((await read(anonymous, '/devices?builtIn=false')).items).toMatchObject([
      { vendor: VENDOR, model: 'One', version: 1, published: true, editable: false },
    ]);
  });

  test('the server says what the evidence is', async (context) => {
    const { token, member } = await startHosting(context, kind);
    const sheets = [firewall('One', { evidence: 'headroom' }), DATASHEET];
    expect((await token('POST', '/devices', sheets)).json().items).toMatchObject([
      { evidence: 'vendor' },
      { evidence: 'datasheet', configuration: 'Firewall' },
      { evidence: 'datasheet', configuration: 'IPS' },
    ]);
    const { items } = (await member('POST', '/devices', sheets)).json();
    expect(items).toMatchObject([{ evidence: 'user' }, { evidence: 'datasheet' }, { evidence: 'datasheet' }]);
    expect((await member('PUT', `/devices/${items[0].id}`, device('snort-2.9.1'), ifMatch(1))).json().evidence).toBe(
      'user',
    );
    expect((await member('POST', '/devices/sonicwall-e5500/copies')).json().evidence).toBe('user');
  });

  test('a line of 10,000 is stored, recognised and searched', async (context) => {
    const { token, anonymous, administrator } = await startHosting(context, kind);
    const table = line(...Array.from({ length: 10_000 }, (_, index) => `M${index},${10_000 + index},300000`));
    expect((await token('POST', '/devices', table)).json().items).toHaveLength(10_000);
    expect((await token('POST', '/devices', table)).json().items.at(-1)).toMatchObject({ change: 'unchanged' });
    expect(await read(anonymous, '/devices?builtIn=false&sort=name&order=desc&limit=1')).toMatchObject({
      items: [{ model: 'M9999' }],
      total: 10_000,
    });
    expect((await read(administrator, '/audit')).total).toBe(10_001);
  });
});

test('measured firewall rates do not vouch for assumed IPS costs, nor a datasheet for assumed rates', async (context) => {
  const { token } = await startHosting(context, 'SQLite');
  const table = [
    'vendor,model,tcp_sessions_per_s,tcp_packets_per_s,class,data_us,origin,fw_large_packet_mbps',
    `${VENDOR},One,30000,300000,,,measured,`,
    `${VENDOR},One,,,tls,5,assumed,`,
    `${VENDOR},Two,30000,300000,,,assumed,2000`,
  ];
  const { items } = (await token('POST', '/devices', table.join('\n'))).json();
  expect(items).toMatchObject([{ evidence: 'user' }, { evidence: 'user' }]);
});

test('an upload that says whether it publishes does so, or nothing, whoever sends it', async (context) => {
  const { token, vendor, member, anonymous } = await startHosting(context, 'SQLite');
  const path = await save(token, 'devices', firewall('One'));
  const changed = firewall('One', { cores: 2 });
  expect((await vendor('POST', '/devices?publish=false', changed)).json().items).toMatchObject([
    { change: 'new', published: false, editable: true, evidence: 'user' },
  ]);
  expect((await token('POST', '/devices?publish=false', changed)).statusCode).toBe(403);
  expect((await member('POST', '/devices?publish=true', changed)).statusCode).toBe(403);
  expect(await read(anonymous, path)).toMatchObject({ version: 1 });
});

test('a template is not published, nor passed by a dry run, but may be kept in private', async (context) => {
  const { token, member, anonymous } = await startHosting(context, 'SQLite');
  for (const template of TEMPLATES.map(templateCsv)) {
    for (const path of ['/devices', '/devices?dryRun=true']) {
      expect((await token('POST', path, template)).statusCode).toBe(403);
      expect((await token('POST', path, template.replaceAll('Example', VENDOR))).json()).toMatchObject({
        status: 400,
        detail: expect.stringContaining('made up'),
      });
    }
    expect((await member('POST', '/devices', template)).statusCode).toBe(201);
  }
  expect((await read(anonymous, '/devices?builtIn=false')).total).toBe(0);
});

test('an unread heading is told to its uploader, and not published', async (context) => {
  const { token, anonymous } = await startHosting(context, 'SQLite');
  const { items, warnings } = (
    await token('POST', '/devices', `${RATES},Margin\n${VENDOR},One,30000,300000,60%`)
  ).json();
  expect(warnings).toMatchObject([{ message: expect.stringContaining('Margin') }]);
  expect((await read(anonymous, `/devices/${items[0].id}`)).document.warnings).toEqual([]);
});

test('one guessed figure takes the badge of a measured sheet, and a fit keeps it', async (context) => {
  const { token } = await startHosting(context, 'SQLite');
  const { firewall: costs, ceilings } = firewall('One');
  const typed = (origin: 'assumed' | 'derived') => ({ value: 1e-6, origin, note: null });
  const sheets = [
    firewall('A', { firewall: { ...costs!, tcpSubsequentSeconds: typed('assumed') } }),
    firewall('B', { firewall: { ...costs!, tcpSubsequentSeconds: typed('derived') } }),
    firewall('C', { ceilings: { ...ceilings, portBitsPerSecond: { ...typed('assumed'), value: 1e10 } } }),
    ...CATALOGUE.flatMap(({ document }) => (document.evidence === 'headroom' ? { ...document, vendor: VENDOR } : [])),
  ];
  const { items } = (await token('POST', '/devices', sheets)).json();
  expect(items).toMatchObject(['user', 'user', 'user', 'vendor', 'vendor'].map((evidence) => ({ evidence })));
});

test('headings that were published before reach nobody but their vendor', async (context) => {
  const { database, token, vendor, member, administrator, anonymous } = await startHosting(context, 'SQLite');
  const path = await save(token, 'devices', firewall('One'));
  const { id, document } = await read(token, path);
  const stored = { ...document, warnings: sheetOf(`${RATES},Margin`, 'A,B,30000,300000,60%').warnings };
  await database.updateTable('document_versions').set('body', JSON.stringify(stored)).execute();
  expect((await read(vendor, path)).document).toEqual(stored);

  const copy = (await member('POST', `${path}/copies`)).json();
  const answers = await Promise.all([
    ...[path, `${path}@1`, `${path}/versions`, '/catalogue'].map((address) => anonymous('GET', address)),
    anonymous('POST', '/predictions', { device: id, traffic: 'tp1' }),
    anonymous('POST', '/comparisons', { traffic: 'tp1', scenario: { demandBitsPerSecond: 1e8 } }),
    member('GET', `/devices/${copy.id}`),
    administrator('GET', path),
  ]);
  expect(answers.map(({ statusCode, body }) => [statusCode, body.includes('Margin')])).toEqual(
    answers.map(() => [200, false]),
  );

  // A plan that copied the sheet while the headings showed has not edited it.
  const plan = { ...PLAN, device: stored, deviceFrom: { id, version: 1 } };
  const checked = await checkPins(planSchema.parse(plan), (reference) => read(anonymous, `/devices/${reference}`));
  expect(checked.deviceFrom).toMatchObject({ isEdited: false });
});

test('a misspelt dryRun publishes nothing', async (context) => {
  const { token, anonymous } = await startHosting(context, 'SQLite');
  const answer = await token('POST', '/devices?dry_run=true', line('One,30000,300000'));
  expect([answer.statusCode, answer.json().detail]).toEqual([400, expect.stringContaining('dry_run')]);
  expect((await read(anonymous, '/devices?builtIn=false')).total).toBe(0);
});

test.for(['text/tab-separated-values', 'application/vnd.ms-excel', 'application/octet-stream'])(
  'a file sent as %s is read by its content',
  async (type, context) => {
    const { token } = await startHosting(context, 'SQLite');
    const answer = await token('POST', '/devices', line('One,30000,300000').replaceAll(',', '\t'), {
      'content-type': type,
    });
    expect(answer.json().items).toMatchObject([{ model: 'One' }]);
  },
);

test('a workbook is published, and a fault in one is named by its cell', async (context) => {
  const { token } = await startHosting(context, 'SQLite');
  const type = { 'content-type': 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet' };
  const upload = async (row: string) =>
    (await token('POST', '/devices', await workbookOf({ Costs: cellsOf(line(row)) }), type)).json();
  expect(await upload('One,many,300000')).toMatchObject({ status: 400, row: 2, column: 'tcp_sessions_per_s' });
  expect((await upload('One,30000,300000')).items).toMatchObject([{ model: 'One', published: true, change: 'new' }]);
});

test('a fault in a JSON sheet is named by its field', async (context) => {
  const { token } = await startHosting(context, 'SQLite');
  const faulty = firewall('One', { cores: -1 });
  expect((await token('POST', '/devices', faulty)).json()).toMatchObject({ status: 400, path: 'cores' });
  expect((await token('POST', '/devices', [faulty])).json()).toMatchObject({ status: 400, path: '0.cores' });
});
