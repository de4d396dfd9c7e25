/** Builds the server without listening, so that tests and the CLI each decide where it runs. */
import helmet from '@fastify/helmet';
import fastifyStatic from '@fastify/static';
import swagger from '@fastify/swagger';
import Fastify, { type FastifyInstance, type LogLevel } from 'fastify';
import { jsonSchemaTransform, jsonSchemaTransformObject, serializerCompiler } from 'fastify-type-provider-zod';
import type { z } from 'zod';
import { version } from '../../package.json';
import { InputError } from '../../shared/base/errors';
import { LIMITS } from '../../shared/base/limits';
import { parseDocument } from '../../shared/base/schema';
import { SECURITY_SCHEMES } from '../auth/access';
import { guardApi, guardSite, type GuardOptions } from '../auth/guard';
import { finiteJson } from '../base/finite-json';
import { addRoutes } from '../routes/index';
import type { Api } from '../routes/api';
import { handleError, sendProblem } from '../routes/problems';
import { addWorkers } from '../routes/workers';
import type { Database } from '../store/database';
import { addApiReference } from './api-reference';
import { logOptions, logRequest } from './logging';
import { limitRequests, refuseUnreadable } from './request-limits';

const API_PREFIX = '/api/v1';

export interface AppOptions extends GuardOptions {
  database: Database;
  /** The folder of the built web application. */
  webRoot: string;
  /** Believes the X-Forwarded headers of one proxy in front. */
  trustProxy?: boolean;
  logLevel?: LogLevel;
  /** Threads in each pool. */
  workers?: number;
}

/** A response schema rejects NaN as the server's own failure. This reports it as a fault in the input instead. */
const finiteSerializerCompiler: typeof serializerCompiler = (route) => {
  const serialize = serializerCompiler(route);
  return (answer: object) => {
    try {
      return serialize(answer);
    } catch (error) {
      finiteJson(answer);
      throw error;
    }
  };
};

export async function buildApp(options: AppOptions): Promise<FastifyInstance> {
  const { database, webRoot, trustProxy = false, logLevel = 'error', workers, ...guards } = options;
  const app = Fastify({
    ...logOptions(logLevel, trustProxy),
    // Trust only the address that the proxy itself added, since a client can forge the others.
    trustProxy: trustProxy && ((_address, hop) => hop === 0),
    bodyLimit: LIMITS.documentBytes,
    // During a shutdown, a request on an open connection is still answered. Fastify's 503 is not a problem document.
    return503OnClosing: false,
    // By default, Node looks for overdue headers only twice a minute.
    http: { connectionsCheckingInterval: 2_000 },
    clientErrorHandler: refuseUnreadable,
    frameworkErrors(error, request, reply) {
      logRequest(request, reply);
      handleError(error, request, reply);
    },
  });
  app.setValidatorCompiler<z.ZodType>(({ schema }) => (data) => {
    try {
      return { value: parseDocument(schema, data) };
    } catch (error) {
      if (error instanceof InputError) return { error };
      throw error;
    }
  });
  app.setSerializerCompiler(finiteSerializerCompiler);
  app.setErrorHandler(handleError);
  app.addHook('onRequest', async (request, reply) => logRequest(request, reply));
  limitRequests(app);
  addWorkers(app, workers);

  // Headroom is often reached over plain HTTP, where a request upgraded to HTTPS would leave the page blank.
  await app.register(helmet, {
    contentSecurityPolicy: { directives: { upgradeInsecureRequests: null } },
    strictTransportSecurity: false,
  });
  guardSite(app, guards);
  await app.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: { title: 'Headroom', description: 'Will this firewall or IPS carry my traffic?', version },
      components: { securitySchemes: SECURITY_SCHEMES },
    },
    transform: jsonSchemaTransform,
    transformObject: jsonSchemaTransformObject,
  });
  await app.register(
    async (api: Api) => {
      await guardApi(api, database, guards);
      await addRoutes(api, database);
    },
    { prefix: API_PREFIX },
  );
  await addApiReference(app, `${API_PREFIX}/docs`);

  await app.register(fastifyStatic, {
    root: webRoot,
    suppressWarning: true,
    preCompressed: true,
    // An asset's name holds a hash of its content, so it never changes.
    setHeaders(reply) {
      if (reply.request.url.startsWith('/assets/'))
        reply.header('cache-control', 'public, max-age=31536000, immutable');
    },
  });
  // The web application routes its own pages, such as /plans/ID. A missing file or API route stays an error.
  app.setNotFoundHandler(({ method, url }, reply) => {
    const isPage = (method === 'GET' || method === 'HEAD') && !/^\/(api|assets)\b/.test(url);
    return isPage ? reply.sendFile('index.html') : sendProblem(reply, 404, `No such route. See ${API_PREFIX}/docs.`);
  });
  return app;
}
