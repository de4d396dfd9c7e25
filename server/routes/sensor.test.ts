import { expect, test, type TestContext } from 'vitest';
import { emptyStore } from '../../fixtures/testing/databases';
import { appOn, clientOf } from '../../fixtures/testing/hosting';
import table from '../../shared/catalogue/data/sensor-rule-limits.csv?raw';
import { PLATFORMS } from '../../shared/questions/sensor/platforms';

async function start(context: TestContext) {
  const client = clientOf(await appOn(await (await emptyStore(context, 'SQLite')).open()));
  return (body: object, query = '') => client('POST', `/sensor-capacities${query}`, { traffic: TRAFFIC, ...body });
}

const TRAFFIC = {
  formatVersion: 1,
  kind: 'traffic-profile',
  name: 'Payloads of 1000 bytes',
  mixBy: 'flows',
  classes: [{ name: 'other', transport: 'tcp', share: 1, typed: { packetsPerFlow: 100, packetBytes: 1070 } }],
};

test('takes a platform, an envelope or a table, and exports the answer', async (context) => {
  const post = await start(context);
  const givens = [
    [{ platform: 'celeron-1200' }, 'paper'],
    [{ envelope: PLATFORMS['celeron-1200'].envelope }, 'user'],
    [{ envelope: table, model: 'Celeron 1200' }, 'user'],
  ] as const;
  for (const [given, evidence] of givens) {
    const answer = (await post({ ...given, payloadRules: 100 })).json();
    expect(answer).toMatchObject({
      sensor: { evidence },
      capacity: { headerRules: 667, payloadRules: 88 },
      verdict: 'no',
    });
  }
  expect((await post(givens[0][0], '?format=csv')).body).toMatch(/Celeron 1200,.*capacity,cautious,667,88,/);
  expect((await post(givens[0][0], '?format=pdf')).body).toMatch(/^%PDF/);
});

test('says what is wrong with a request, and where in its table', async (context) => {
  const post = await start(context);
  const refusals = [
    [{}, 'either a platform or an envelope'],
    [{ platform: 'celeron-1200', envelope: table }, 'either a platform or an envelope'],
    [{ platform: 'cray' }, 'Must be one of'],
    [{ envelope: table }, 'Name one of'],
    [{ envelope: table.replace('43,3', 'x,3') }, '"row":4'],
  ] as const;
  for (const [body, message] of refusals) {
    const answer = await post(body);
    expect([answer.statusCode, answer.body]).toEqual([400, expect.stringContaining(message)]);
  }
});
