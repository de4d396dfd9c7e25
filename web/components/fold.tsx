import { Stack } from '@mantine/core';
import { useState, type ReactElement, type ReactNode } from 'react';

interface FoldProps {
  title: string;
  /** It holds a fault, or a value that moves the result. It cannot be closed meanwhile. */
  mustShow?: boolean;
  startsOpen?: boolean;
  onToggle?: (isOpen: boolean) => void;
  className?: string;
  children: ReactNode;
}

/** Keeps its content out of the way, and unrendered, until it is wanted. */
export function Fold({
  title,
  mustShow = false,
  startsOpen = false,
  onToggle,
  className,
  children,
}: FoldProps): ReactElement {
  const [isOpen, setIsOpen] = useState(startsOpen);
  if (mustShow && !isOpen) setIsOpen(true);
  return (
    <details open={isOpen} className={className}>
      <summary
        aria-disabled={mustShow}
        onClick={(event) => {
          event.preventDefault();
          setIsOpen(!isOpen);
          onToggle?.(!isOpen);
        }}
      >
        {title}
      </summary>
      {isOpen && (
        <Stack gap="xs" mt="xs">
          {children}
        </Stack>
      )}
    </details>
  );
}
