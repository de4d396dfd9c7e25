import { useEffect, useState, type ComponentType, type ReactElement } from 'react';
import { ErrorAlert } from './error-alert';
import { Loading } from './loading';

const NOT_LOADED = {
  message: 'This part could not be loaded. The Headroom server may have stopped, or been updated. Your plan is kept.',
};

/** Trying again takes a reload, since a browser does not fetch a module that has failed once. */
function LoadFailure(): ReactElement {
  return <ErrorAlert error={NOT_LOADED} onRetry={() => location.reload()} />;
}

/**
 * A component whose code is fetched when it is first shown, which keeps the first page small.
 * React's own `lazy` would hold each one back for 300 ms, however quickly it came.
 */
export function onDemand<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): (props: Props) => ReactElement {
  let fetched: ComponentType<Props> | null = null;
  return function OnDemand(props) {
    const [Loaded, setLoaded] = useState(() => fetched);
    useEffect(() => {
      if (Loaded) return;
      void load()
        .catch(() => LoadFailure)
        .then((component) => {
          fetched = component;
          setLoaded(() => component);
        });
    }, [Loaded]);
    return Loaded ? <Loaded {...props} /> : <Loading />;
  };
}
