import { Text } from '@mantine/core';
import { Fragment, type ReactElement } from 'react';
import type { Facts } from '../../shared/report/table';

/** Labelled facts, one to a line. */
export function FactList({ facts }: { facts: Facts }): ReactElement {
  return (
    <dl className="fact-list">
      {facts.map(([label, value]) => (
        <Fragment key={label}>
          <Text component="dt" size="sm" c="dimmed">
            {label}
          </Text>
          <Text component="dd" size="sm">
            {value}
          </Text>
        </Fragment>
      ))}
    </dl>
  );
}
