import { createBrowserRouter } from 'react-router';
import { onDemand } from './components/on-demand';
import { ErrorPage, Layout } from './layout';
import { loadNewPlan, loadSavedPlan } from './planner/loaders';
import { PlannerPage } from './planner/planner-page';

const PlansPage = onDemand(async () => (await import('./library/pages')).PlansPage);
const ProfilesPage = onDemand(async () => (await import('./library/pages')).ProfilesPage);
const CataloguePage = onDemand(async () => (await import('./catalogue/catalogue-page')).CataloguePage);
const DevicePage = onDemand(async () => (await import('./catalogue/device-page')).DevicePage);
const PublishPage = onDemand(async () => (await import('./publish/publish-page')).PublishPage);
const CalibratePage = onDemand(async () => (await import('./calibrate/calibrate-page')).CalibratePage);

export const router = createBrowserRouter([
  {
    element: <Layout />,
    hydrateFallbackElement: <p>Loading…</p>,
    children: [
      {
        errorElement: <ErrorPage />,
        children: [
          { index: true, loader: loadNewPlan, element: <PlannerPage /> },
          { path: 'plans/:id', loader: loadSavedPlan, element: <PlannerPage /> },
          { path: 'plans', element: <PlansPage /> },
          { path: 'profiles', element: <ProfilesPage /> },
          { path: 'devices', element: <CataloguePage /> },
          { path: 'devices/:id', element: <DevicePage /> },
          { path: 'publish', element: <PublishPage /> },
          { path: 'calibrate', element: <CalibratePage /> },
          { path: '*', element: <ErrorPage /> },
        ],
      },
    ],
  },
]);
