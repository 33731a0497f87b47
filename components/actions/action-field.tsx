import { type ReactNode, useId } from "react";
import { Field, Input, Select, Textarea } from "@/components/ui/inputs";
import type { FieldKind, FormField } from "./form-fields";

type ControlProps = { name: string; required: boolean; defaultValue: string; options: string[] };

const FLAG_LABELS = new Map([
  ["true", "Yes"],
  ["false", "No"],
]);

const optionsOf = (values: string[]): ReactNode =>
  [...new Set(values)].map((value) => (
    <option key={value} value={value}>
      {FLAG_LABELS.get(value) ?? value}
    </option>
  ));

function Choice({ options, ...rest }: ControlProps): ReactNode {
  return (
    <Select {...rest}>
      <option value="">{rest.required ? "Choose…" : "Not set"}</option>
      {optionsOf(options)}
    </Select>
  );
}

function Text({ options, ...rest }: ControlProps): ReactNode {
  const listId = useId();
  if (options.length === 0) return <Input {...rest} autoComplete="off" />;
  return (
    <>
      <Input {...rest} list={listId} autoComplete="off" placeholder="Choose or type" />
      <datalist id={listId}>{optionsOf(options)}</datalist>
    </>
  );
}

const CONTROLS: Record<FieldKind, (props: ControlProps) => ReactNode> = {
  text: Text,
  choice: Choice,
  flag: (props) => <Choice {...props} options={[...FLAG_LABELS.keys()]} />,
  number: ({ options: _, ...rest }) => <Input {...rest} type="number" step="any" />,
  lines: ({ options: _, ...rest }) => <Textarea {...rest} rows={3} placeholder="One a line" />,
  json: ({ options: _, ...rest }) => (
    <Textarea {...rest} rows={3} placeholder="JSON" spellCheck={false} className="font-mono" />
  ),
};

const NARROW: FieldKind[] = ["choice", "flag", "number"];

export function ActionField({ field }: { field: FormField }): ReactNode {
  const { name, label, hint, kind, required, options, initial } = field;
  const Control = CONTROLS[kind];
  return (
    <Field
      label={required ? label : `${label} (optional)`}
      hint={hint}
      className={NARROW.includes(kind) ? undefined : "col-span-full"}
    >
      <Control name={name} required={required} defaultValue={initial} options={options} data-autofocus />
    </Field>
  );
}
