import { Button, Checkbox, NativeSelect, TextInput } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { ROLES, type Account, type Role } from '../../shared/api/accounts';
import { accounts } from '../api/accounts';
import { RowButton } from '../components/buttons';
import { Panel } from '../components/containers';
import { FormDialog } from '../components/forms';
import { PagedList } from '../components/paged-lists';
import { formatTime } from '../components/tables';
import { PasswordField } from '../session/sign-in';
import { VendorField } from './tokens-panel';

const ROLE_LABELS: Record<Role, string> = { member: 'Member', vendor: 'Vendor', administrator: 'Administrator' };

/** @param props.account `null` for a new one. */
function AccountDialog({ account, onClose }: { account: Account | null; onClose: () => void }): ReactElement {
  const [name, setName] = useState('');
  const [role, setRole] = useState<Role>(account?.role ?? 'member');
  const [vendorName, setVendorName] = useState(account?.vendor ?? '');
  const [password, setPassword] = useState('');
  const [disabled, setDisabled] = useState(account?.disabled ?? false);

  const save = (): Promise<Account> => {
    const vendor = role === 'vendor' ? vendorName : null;
    if (!account) return accounts.create({ name, role, vendor, password });
    // Only what was changed, so that it cannot undo another administrator's change.
    return accounts.change(account.id, {
      ...((role !== account.role || vendor !== account.vendor) && { role, vendor }),
      ...(disabled !== account.disabled && { disabled }),
      ...(password !== '' && { password }),
    });
  };
  return (
    <FormDialog
      title={account ? `Edit ${account.name}` : 'New account'}
      confirm={{ label: account ? 'Save' : 'Create account' }}
      action={save}
      onClose={onClose}
    >
      {!account && (
        <TextInput
          data-autofocus
          label="Name"
          autoComplete="off"
          required
          withAsterisk={false}
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
      )}
      <NativeSelect
        label="Role"
        data={ROLES.map((value) => ({ value, label: ROLE_LABELS[value] }))}
        value={role}
        onChange={(event) => setRole(ROLES[event.target.selectedIndex] ?? role)}
      />
      {role === 'vendor' && <VendorField value={vendorName} onChange={setVendorName} />}
      <PasswordField
        label={account ? 'New password' : 'Password'}
        isNew
        whenEmpty={account ? 'Leave it empty to keep the present one.' : undefined}
        value={password}
        onChange={setPassword}
      />
      {account && (
        <Checkbox
          label="Disabled"
          description="It cannot sign in. What it saved is kept."
          checked={disabled}
          onChange={(event) => setDisabled(event.target.checked)}
        />
      )}
    </FormDialog>
  );
}

export function AccountsPanel(): ReactElement {
  const [dialog, setDialog] = useState<{ account: Account | null } | null>(null);
  const add = (
    <Button size="xs" onClick={() => setDialog({ account: null })}>
      New account
    </Button>
  );
  return (
    <Panel title="Accounts" actions={add}>
      <PagedList
        label="List of accounts"
        load={accounts.list}
        columns={[
          ['Name', ({ name }) => name],
          ['Role', ({ role }) => ROLE_LABELS[role]],
          ['Vendor', ({ vendor }) => vendor],
          ['State', ({ disabled }) => (disabled ? 'Disabled' : 'Active')],
          ['Created', ({ createdAt }) => formatTime(createdAt)],
        ]}
        renderActions={(account) => (
          <RowButton action="Edit" name={account.name} onClick={() => setDialog({ account })} />
        )}
        whenEmpty="No accounts yet."
      />
      {dialog && <AccountDialog account={dialog.account} onClose={() => setDialog(null)} />}
    </Panel>
  );
}
