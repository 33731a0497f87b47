import clsx from "clsx";
import { ChevronDown } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";

// A phone zooms in on a field whose text is under 16 pixels.
const CONTROL =
  "min-w-0 rounded-md border border-line-strong bg-surface text-ink -outline-offset-1 placeholder:text-faint disabled:opacity-50 pointer-coarse:text-lg";
const ONE_LINE = "h-8 pointer-coarse:h-10";

export function Input({ className, ...rest }: ComponentProps<"input">): ReactNode {
  return <input className={clsx(CONTROL, ONE_LINE, "px-2.5", className)} {...rest} />;
}

export function Textarea({ className, ...rest }: ComponentProps<"textarea">): ReactNode {
  return <textarea className={clsx(CONTROL, "block w-full px-2.5 py-2", className)} {...rest} />;
}

export function Select({ className, ...rest }: ComponentProps<"select">): ReactNode {
  return (
    <span className={clsx("relative inline-flex min-w-0", className)}>
      <select className={clsx(CONTROL, ONE_LINE, "w-full appearance-none truncate pr-7 pl-2.5")} {...rest} />
      <ChevronDown className="pointer-events-none absolute top-1/2 right-2 size-3.5 -translate-y-1/2 text-faint" />
    </span>
  );
}

type FieldProps = { label: string; hint?: ReactNode; className?: string; children: ReactNode };

/** Labels the one control inside it. */
export function Field({ label, hint, className, children }: FieldProps): ReactNode {
  return (
    <div className={clsx("min-w-0", className)}>
      {/* biome-ignore lint/a11y/noLabelWithoutControl: the control is the child */}
      <label className="flex flex-col gap-1.5">
        <span className="font-medium">{label}</span>
        {children}
      </label>
      {hint && <p className="mt-1.5 text-faint text-xs">{hint}</p>}
    </div>
  );
}

type SwitchProps = { label: ReactNode; checked: boolean; disabled?: boolean; onChange: (checked: boolean) => void };

export function Switch({ label, checked, disabled, onChange }: SwitchProps): ReactNode {
  return (
    <button
      type="button"
      role="switch"
      aria-checked={checked}
      disabled={disabled}
      onClick={() => onChange(!checked)}
      className="inline-flex min-h-7 items-center gap-2 rounded-md text-left disabled:opacity-50"
    >
      <span className={clsx("h-4 w-7 shrink-0 rounded-full p-0.5", checked ? "bg-accent-solid" : "bg-faint")}>
        <span className={clsx("block size-3 rounded-full bg-white transition-transform", checked && "translate-x-3")} />
      </span>
      {label}
    </button>
  );
}

type SegmentsProps<Value> = {
  label: string;
  value: Value;
  options: readonly { value: Value; label: ReactNode }[];
  onChange: (value: Value) => void;
};

/** A choice among a few views. */
export function Segments<Value extends string>({ label, value, options, onChange }: SegmentsProps<Value>): ReactNode {
  return (
    <fieldset aria-label={label} className="inline-flex min-w-0 max-w-full overflow-x-auto rounded-md bg-hover p-0.5">
      {options.map((option) => (
        <button
          key={option.value}
          type="button"
          aria-pressed={option.value === value}
          onClick={() => onChange(option.value)}
          className="h-6.5 max-w-56 shrink-0 truncate rounded px-2.5 font-medium text-muted text-xs -outline-offset-2 hover:text-ink aria-pressed:bg-surface aria-pressed:text-ink aria-pressed:shadow-xs pointer-coarse:h-8"
        >
          {option.label}
        </button>
      ))}
    </fieldset>
  );
}
