import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { DeviceEntry, DeviceQuery, DeviceVersion, Page } from '../../shared/stored';
import { ask } from '../api/transport';

export function useDevices(query: Partial<DeviceQuery>): UseQueryResult<Page<DeviceEntry>> {
  const search = new URLSearchParams(Object.entries(query).map(([name, value]) => [name, String(value)])).toString();
  return useQuery({
    queryKey: ['device', search],
    queryFn: () => ask<Page<DeviceEntry>>('GET', `/devices?${search}`),
    placeholderData: keepPreviousData,
  });
}

export function useVersions(id: string): UseQueryResult<Page<DeviceVersion>> {
  return useQuery({
    queryKey: ['device', 'versions', id],
    queryFn: () => ask<Page<DeviceVersion>>('GET', `/devices/${encodeURIComponent(id)}/versions`),
  });
}
