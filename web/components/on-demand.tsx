import { lazy, Suspense, type ComponentType, type ReactElement } from 'react';
import { ErrorAlert } from './error-alert';
import { Loading } from './loading';

const NOT_LOADED = {
  message: 'This part could not be loaded. The Headroom server may have stopped, or been updated. Your plan is kept.',
};

/** A browser remembers a module that failed, until the page is reloaded. */
function LoadFailure(): ReactElement {
  return <ErrorAlert error={NOT_LOADED} onRetry={() => location.reload()} />;
}

/** A component that the first page does without. Its code is fetched when it is first shown. */
export function onDemand<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): (props: Props) => ReactElement {
  const Loaded = lazy(async () => ({ default: await load().catch(() => LoadFailure) }));
  return (props) => (
    <Suspense fallback={<Loading />}>
      <Loaded {...props} />
    </Suspense>
  );
}
