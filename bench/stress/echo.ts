/** Headroom's own application with one more route, which answers with the body that it is sent. */
import { parseArgs } from 'node:util';
import { buildApp } from '../../server/app/app';
import { openDatabase } from '../../server/store/database';

const { values } = parseArgs({
  options: { data: { type: 'string' }, port: { type: 'string' } },
  allowPositionals: true,
});
if (values.data === undefined) throw new Error('Give --data.');
const app = await buildApp({ database: await openDatabase(values.data, ''), webRoot: values.data, logLevel: 'info' });
app.post('/api/v1/echo', async ({ body }) => body);
console.log(await app.listen({ host: '127.0.0.1', port: 0 }));
