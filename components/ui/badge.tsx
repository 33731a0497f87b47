import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { TONE_TEXT, TONE_TINT, type Tone } from "./tone";

type Props = ComponentProps<"span"> & { tone?: Tone; icon?: LucideIcon };

export function Badge({ tone = "neutral", icon: Icon, className, children, ...rest }: Props): ReactNode {
  return (
    <span
      className={clsx(
        "inline-flex h-5 max-w-full shrink-0 items-center gap-1 rounded px-1.5 font-medium text-xs tabular-nums",
        TONE_TEXT[tone],
        TONE_TINT[tone],
        className,
      )}
      {...rest}
    >
      {Icon && <Icon className="size-3 shrink-0" />}
      <span className="truncate">{children}</span>
    </span>
  );
}
