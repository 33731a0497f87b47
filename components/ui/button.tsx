import clsx from "clsx";
import { LoaderCircle, type LucideIcon } from "lucide-react";

import type { ComponentProps, ReactNode } from "react";
import { Link } from "./link";

const VARIANTS = {
  primary: "border-transparent bg-accent-solid text-white hover:brightness-95",
  secondary: "border-line-strong bg-surface text-ink hover:bg-hover",
  ghost: "border-transparent text-muted hover:bg-hover hover:text-ink",
  danger: "border-line-strong bg-surface text-danger hover:bg-danger-soft",
  destructive: "border-transparent bg-danger-solid text-white hover:brightness-95",
};

const SIZES = {
  sm: "h-7 min-w-7 gap-1.5 px-1.5 text-xs pointer-coarse:h-9 pointer-coarse:min-w-9",
  md: "h-8 min-w-8 gap-1.5 px-2.5 text-sm pointer-coarse:h-10 pointer-coarse:min-w-10",
  lg: "h-11 gap-2 px-3 text-base md:h-9 md:text-sm",
};

export type ButtonVariant = keyof typeof VARIANTS;
export type ButtonLook = { variant?: ButtonVariant; size?: keyof typeof SIZES; className?: string };

export const buttonClass = ({ variant = "secondary", size = "md", className }: ButtonLook = {}): string =>
  clsx(
    "inline-flex shrink-0 select-none items-center justify-center whitespace-nowrap rounded-md border font-medium",
    "disabled:pointer-events-none disabled:opacity-50",
    VARIANTS[variant],
    SIZES[size],
    className,
  );

type ButtonProps = ComponentProps<"button"> & ButtonLook & { icon?: LucideIcon; busy?: boolean };

/** With an icon and no text, give it an `aria-label`. */
export function Button({ variant, size, className, icon, busy, disabled, children, ...rest }: ButtonProps): ReactNode {
  const Icon = busy ? LoaderCircle : icon;
  return (
    <button
      type="button"
      title={rest["aria-label"]}
      disabled={disabled || busy}
      className={buttonClass({ variant, size, className })}
      {...rest}
    >
      {Icon && <Icon className={clsx("size-3.5 shrink-0", busy && "animate-spin")} />}
      {children}
    </button>
  );
}

type ButtonLinkProps = ComponentProps<typeof Link> & ButtonLook & { icon?: LucideIcon };

export function ButtonLink({ variant, size, className, icon: Icon, children, ...rest }: ButtonLinkProps): ReactNode {
  return (
    <Link className={buttonClass({ variant, size, className })} {...rest}>
      {Icon && <Icon className="size-3.5 shrink-0" />}
      {children}
    </Link>
  );
}
