import { Anchor } from '@mantine/core';
import type { ReactElement, ReactNode } from 'react';
import { Link, type To } from 'react-router';

/** A link within a sentence. It is underlined, since colour alone would not set it apart for everyone. */
export function TextLink({ to, children }: { to: To; children: ReactNode }): ReactElement {
  return (
    <Anchor component={Link} to={to} underline="always" inherit>
      {children}
    </Anchor>
  );
}
