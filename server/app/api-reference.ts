import swaggerUi from '@fastify/swagger-ui';
import type { FastifyInstance } from 'fastify';
import styles from './api-reference.css?raw';
import script from './api-reference-page.js?raw';

/** Serves Swagger UI, in the application's theme and corrected for screen readers and phones. */
export async function addApiReference(app: FastifyInstance, routePrefix: string): Promise<void> {
  await app.register(swaggerUi, {
    routePrefix,
    validatorUrl: false,
    // A deep link would stand inside its operation's button, and the highlighter's colours are too faint.
    uiConfig: { layout: 'BaseLayout', deepLinking: false, syntaxHighlight: false },
    theme: {
      title: 'API · Headroom',
      css: [{ filename: 'page.css', content: styles }],
      js: [{ filename: 'page.js', content: script }],
    },
  });
}
