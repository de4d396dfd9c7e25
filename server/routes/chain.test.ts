import { expect, test } from 'vitest';
import { emptyStore } from '../../fixtures/testing/databases';
import { device } from '../../fixtures/testing/documents';
import { appOn, clientOf } from '../../fixtures/testing/hosting';

const SUBJECT = { device: 'sonicwall-e5500', traffic: 'tp1' };

test('takes the other device by id or whole, exports the answer and refuses bad input', async (context) => {
  const client = clientOf(await appOn(await (await emptyStore(context, 'SQLite')).open()));
  const post = (body: object, query = '') => client('POST', `/chains${query}`, { ...SUBJECT, ...body });
  const otherDevice = 'fortinet-fortigate-one';
  for (const given of [otherDevice, device(otherDevice)]) {
    const { bottleneck, capacity } = (await post({ otherDevice: given })).json();
    expect([bottleneck, capacity.packetsPerSecond]).toEqual(['device', expect.closeTo(286_152.2, 0)]);
  }
  const halved = (await post({ otherDevice, deviceShare: 0.5 })).json();
  expect([halved.bottleneck, halved.capacity.packetsPerSecond]).toEqual(['otherDevice', expect.closeTo(555_968.4, 0)]);

  expect((await post({ otherDevice }, '?format=csv')).body).toMatch(/SonicWall,E5500,.*fills-at.*bottleneck/);
  expect((await post({ otherDevice }, '?format=pdf')).body).toMatch(/^%PDF/);
  expect((await post({})).statusCode).toBe(400);
  expect((await post({ otherDevice, deviceShare: 0 })).statusCode).toBe(400);
  expect((await post({ otherDevice: 'no-such-box' })).statusCode).toBe(404);
});
