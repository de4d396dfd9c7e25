import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { Sheet } from '../../shared/devices/sheet';
import type { DeviceEntry, DeviceQuery, DeviceVersion, Page } from '../../shared/stored';
import { ask } from '../api/transport';

const pathOf = (reference: string): string => `/devices/${encodeURIComponent(reference)}`;

export function useDevices(query: Partial<DeviceQuery>): UseQueryResult<Page<DeviceEntry>> {
  const search = new URLSearchParams(Object.entries(query).map(([name, value]) => [name, String(value)])).toString();
  return useQuery({
    queryKey: ['device', search],
    queryFn: () => ask<Page<DeviceEntry>>('GET', `/devices?${search}`),
    placeholderData: keepPreviousData,
  });
}

/** @param reference `id` for the newest version, `id@version`, or nothing to ask for none. */
export function useDevice(reference: string | undefined): UseQueryResult<DeviceEntry & { document: Sheet }> {
  return useQuery({
    queryKey: ['device', 'document', reference],
    queryFn: () => ask<DeviceEntry & { document: Sheet }>('GET', pathOf(reference ?? '')),
    enabled: reference !== undefined,
  });
}

export function useVersions(id: string): UseQueryResult<Page<DeviceVersion>> {
  return useQuery({
    queryKey: ['device', 'versions', id],
    queryFn: () => ask<Page<DeviceVersion>>('GET', `${pathOf(id)}/versions`),
  });
}
