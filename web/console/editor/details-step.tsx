import { useNavigate } from '@tanstack/react-router';
import { type ReactNode, useState } from 'react';
import { Checkbox, Select, TextArea } from '../../ui/fields';
import type { RequestError } from '../../ui/request';
import { useEnvelopeText } from '../envelopes/messages';
import { filledObservers, ObserverFields, ReminderSelect } from '../envelopes/notification-fields';
import { FolderOptions, KeptOption, Options } from '../envelopes/options';
import type { Choices, Envelope } from '../envelopes/types';
import { useAction } from '../kit/queries';
import { useFieldError } from '../kit/refusal';
import { useSession } from '../kit/session';
import { useUnsavedGuard } from '../kit/unsaved';
import { Column, Frame, NextButton } from './frame';
import type { Kind, Subject } from './kind';
import { useText } from './messages';
import { useEdited, useGoToStep } from './steps';
import { useTypedStep } from './typed-step';

type Chosen = 'requireCpf' | 'reminderDays' | 'observers';
type Common = Pick<Envelope, 'message' | 'unitId' | 'unit' | 'folderId' | 'folder' | Chosen>;
type CommonDetails = Record<'message' | 'unitId' | 'folderId', string> & Pick<Envelope, Chosen>;
type CommonBody = Omit<CommonDetails, 'folderId'> & Pick<Envelope, 'folderId'>;
type Details<Own extends string> = CommonDetails & { own: Record<Own, string> };

/** The props of the field for one of a kind's own details. `param` is its name in a refusal, if that differs. */
type Bind<Own> = (name: Own, param?: string) => object;

/** What differs between the details of a draft and of a template: how it is named, and its deadline. */
export interface DetailsForm<Read, Own extends string> {
  heading: string;
  intro: string;
  /** With no subject, the blank form's. */
  read(subject?: Read): Record<Own, string>;
  /** With no base, creates it. */
  send(own: Record<Own, string>, common: CommonBody, base?: Read): Promise<Read>;
  naming(bind: Bind<Own>, isNew: boolean): ReactNode;
  deadline(bind: Bind<Own>, hint: string): ReactNode;
}

interface Props<Read, Own extends string> {
  form: DetailsForm<Read, Own>;
  choices: Choices;
}

const MARKED = /^(name|title|message|unit_id|folder_id|expires_at|deadlineDays|observers\[.+)$/;

function commonDetailsOf(subject: Partial<Common>): CommonDetails {
  return {
    message: subject.message ?? '',
    unitId: subject.unitId ?? '',
    folderId: subject.folderId ?? '',
    requireCpf: subject.requireCpf ?? false,
    reminderDays: subject.reminderDays ?? null,
    observers: subject.observers ?? [],
  };
}

function send<Read, Own extends string>(
  form: DetailsForm<Read, Own>,
  { own, ...common }: Details<Own>,
  base?: Read,
): Promise<Read> {
  return form.send(
    own,
    { ...common, folderId: common.folderId || null, observers: filledObservers(common.observers) },
    base,
  );
}

export function NewDetailsStep<Read extends Subject & Common, Own extends string>({
  form,
  choices,
}: Props<Read, Own>): ReactNode {
  const navigate = useNavigate();
  const { area } = useEdited();
  const blank = { ...commonDetailsOf({ unitId: choices.units[0]?.id }), own: form.read() };
  const [details, setDetails] = useState(blank);
  const create = useAction(() => send(form, details), {
    refresh: false,
    onDone: ({ id }) => navigate({ to: `/${area}/$id/edit`, params: { id }, search: { step: 'files' }, replace: true }),
  });
  useUnsavedGuard(!create.busy && JSON.stringify(details) !== JSON.stringify(blank));
  const next = <NextButton busy={create.busy} onClick={() => create.run()} />;
  return (
    <Frame step="details" saving={create} marked={MARKED} next={next}>
      <Fields
        form={form}
        choices={choices}
        details={details}
        error={create.error}
        onChange={(changes) => setDetails({ ...details, ...changes })}
        onSubmit={create.run}
      />
    </Frame>
  );
}

export function DetailsStep<Read extends Subject & Common, Own extends string>(
  props: Props<Read, Own> & { kind: Kind<Read>; subject: Read },
): ReactNode {
  const { kind, subject, form, choices } = props;
  const goTo = useGoToStep();
  const part = useTypedStep<Read, Details<Own>>(
    kind,
    subject,
    'details',
    (read) => ({ ...commonDetailsOf(read), own: form.read(read) }),
    (details, base) => send(form, details, base),
  );
  return (
    <Frame step="details" saving={part} marked={MARKED}>
      <Fields
        form={form}
        choices={choices}
        subject={subject}
        details={part.value}
        error={part.error}
        onChange={(changes) => part.set((details) => ({ ...details, ...changes }))}
        onSubmit={async () => (await part.save()) && goTo('files')}
      />
    </Frame>
  );
}

interface FieldsProps<Read, Own extends string> extends Props<Read, Own> {
  subject?: Read;
  details: Details<Own>;
  error: RequestError | null;
  onChange: (changes: Partial<Details<Own>>) => void;
  onSubmit: () => void;
}

type Typing = { target: { value: string } };

function Fields<Read extends Common, Own extends string>(props: FieldsProps<Read, Own>): ReactNode {
  const { form, subject, choices, details, error, onChange, onSubmit } = props;
  const t = useText();
  const words = useEnvelopeText();
  const errorIn = useFieldError(error);
  const { cpfPolicy, defaultDeadlineDays } = useSession().workspace;
  const cpfForAll = cpfPolicy === 'required';
  const bind = (name: 'message' | 'unitId' | 'folderId', param: string = name, also = {}): object => ({
    value: details[name],
    error: errorIn(param),
    onChange: ({ target }: Typing) => onChange({ [name]: target.value, ...also }),
  });
  const bindOwn: Bind<Own> = (name, param = name) => ({
    value: details.own[name],
    error: errorIn(param),
    onChange: ({ target }: Typing) => onChange({ own: { ...details.own, [name]: target.value } }),
  });
  return (
    <Column step="details" heading={form.heading} intro={form.intro}>
      <form
        noValidate
        className="card space-y-5 p-5 sm:p-6"
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit();
        }}
      >
        <button type="submit" hidden />
        {form.naming(bindOwn, !subject)}
        <TextArea optional rows={3} label={t('details.message')} {...bind('message')} />
        <div className="grid grid-cols-1 gap-x-4 gap-y-5 sm:grid-cols-3">
          <Select label={words('unit')} {...bind('unitId', 'unit_id', { folderId: '' })}>
            {subject && <KeptOption id={subject.unitId} name={subject.unit} among={choices.units} />}
            <Options entries={choices.units} />
          </Select>
          <Select label={words('folder')} {...bind('folderId', 'folder_id')}>
            <option value="">{words('noFolder')}</option>
            {subject && <KeptOption id={subject.folderId} name={subject.folder} among={choices.folders} />}
            <FolderOptions choices={choices} unitId={details.unitId} />
          </Select>
          {form.deadline(bindOwn, t('details.deadlineHint', { count: defaultDeadlineDays }))}
        </div>
        <Checkbox
          label={t('details.requireCpf')}
          hint={cpfForAll && t('details.cpfPolicy')}
          disabled={cpfForAll}
          checked={cpfForAll || details.requireCpf}
          onChange={({ target }) => onChange({ requireCpf: target.checked })}
        />
        <div className="space-y-5 border-t border-line pt-5">
          <ReminderSelect
            withDefault
            value={details.reminderDays}
            onChange={(reminderDays) => onChange({ reminderDays })}
          />
          <ObserverFields
            observers={details.observers}
            error={error}
            onChange={(observers) => onChange({ observers })}
          />
        </div>
      </form>
    </Column>
  );
}
