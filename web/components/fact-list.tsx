import { Text } from '@mantine/core';
import { Fragment, type ReactElement } from 'react';
import type { Facts } from '../../shared/explain/blocks';
import { explainer } from '../glossary/explain';

/** Labelled facts, one to a line. */
export function FactList({ facts }: { facts: Facts }): ReactElement {
  const explain = explainer();
  return (
    <dl className="fact-list">
      {facts.map(([label, value]) => (
        <Fragment key={label}>
          <Text component="dt" size="sm" c="dimmed">
            {explain(label)}
          </Text>
          <Text component="dd" size="sm">
            {explain(value)}
          </Text>
        </Fragment>
      ))}
    </dl>
  );
}
