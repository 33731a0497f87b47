import type { ReactNode } from "react";
import { Field, Input, Select, Textarea } from "@/components/ui/inputs";
import type { FieldKind, FormField } from "./form-fields";

type Shared = { name: string; required: boolean; defaultValue: string; "data-autofocus": boolean };

const CONTROLS: Record<Exclude<FieldKind, "flag">, (shared: Shared, field: FormField) => ReactNode> = {
  text: (shared) => <Input {...shared} autoComplete="off" />,
  number: (shared) => <Input {...shared} type="number" step="any" />,
  lines: (shared) => <Textarea {...shared} rows={3} placeholder="One a line" />,
  json: (shared) => <Textarea {...shared} rows={3} placeholder="JSON" spellCheck={false} className="font-mono" />,
  choice: (shared, { options, required }) => (
    <Select {...shared}>
      <option value="">{required ? "Choose…" : "Not set"}</option>
      {[...new Set(options)].map((option) => (
        <option key={option} value={option}>
          {option}
        </option>
      ))}
    </Select>
  ),
};

export function ActionField({ field }: { field: FormField }): ReactNode {
  const { name, label, hint, kind, required, initial } = field;
  if (kind === "flag") {
    return (
      <label className="col-span-full flex min-h-6 items-start gap-2">
        <input
          type="checkbox"
          name={name}
          defaultChecked={initial === "true"}
          className="mt-0.5 size-4 shrink-0 accent-accent-solid"
        />
        <span>
          <span className="font-medium">{label}</span> <span className="text-faint">{hint}</span>
        </span>
      </label>
    );
  }
  return (
    <Field
      label={required ? label : `${label} (optional)`}
      hint={hint}
      className={kind === "number" ? undefined : "col-span-full"}
    >
      {CONTROLS[kind]({ name, required, defaultValue: initial, "data-autofocus": true }, field)}
    </Field>
  );
}
