import { useMutation, useQueryClient } from "@tanstack/react-query";
import { ArrowLeft, Check } from "lucide-react";
import { type ReactNode, useEffect, useId, useRef } from "react";
import { FileChanges } from "@/components/documents/lazy";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Kbd } from "@/components/ui/kbd";
import { Loading, Notice, Refusal } from "@/components/ui/states";
import { useShortcuts } from "@/components/ui/use-shortcuts";
import { plural } from "@/components/ui/wording";
import type { ActionResult } from "@/lib/model/action";
import type { Project } from "@/lib/model/api/runs";

export type Write = {
  title: string;
  description?: string;
  send: (form: FormData, dryRun: boolean) => Promise<Pick<ActionResult, "message" | "changes">>;
};

type Props = Write & { project: Project; fields?: ReactNode; onClose: () => void };

const reveal = (element: HTMLElement | null): void => void element?.scrollIntoView({ block: "nearest" });

/** Nothing is written before its exact diff has been shown, which takes the place of the form. */
export function WriteDialog({ title, description, send, project, fields, onClose }: Props): ReactNode {
  const client = useQueryClient();
  const formId = useId();
  const form = useRef<HTMLFormElement>(null);
  const values = () => new FormData(form.current ?? undefined);
  const preview = useMutation({ mutationFn: () => send(values(), true) });
  const apply = useMutation({ mutationFn: () => send(values(), false), onSettled: () => client.invalidateQueries() });
  const formless = !fields;
  useEffect(() => {
    if (formless) preview.mutate();
  }, [formless, preview.mutate]);

  const changes = (apply.data ?? preview.data)?.changes;
  useShortcuts({ "mod+enter": () => !changes && form.current?.requestSubmit() }, { inDialog: true });
  const error = apply.error ?? preview.error;
  const edit = () => {
    preview.reset();
    apply.reset();
  };

  const footer = apply.data ? (
    <Button key="done" variant="primary" autoFocus onClick={onClose}>
      Done
    </Button>
  ) : (
    <>
      {changes && !formless && (
        <Button variant="ghost" icon={ArrowLeft} className="mr-auto" disabled={apply.isPending} onClick={edit}>
          Edit
        </Button>
      )}
      <Button variant="ghost" onClick={onClose}>
        Cancel
      </Button>
      {changes ? (
        <Button
          key="apply"
          variant="primary"
          autoFocus={!formless}
          busy={apply.isPending}
          disabled={changes.length === 0}
          onClick={() => apply.mutate()}
        >
          Apply
        </Button>
      ) : (
        <Button key="preview" type="submit" form={formId} variant="primary" busy={preview.isPending}>
          Preview {!formless && <Kbd hint>Mod ↵</Kbd>}
        </Button>
      )}
    </>
  );

  return (
    <Dialog wide title={title} description={description} footer={footer} onClose={onClose}>
      <form
        ref={form}
        id={formId}
        hidden={formless || changes !== undefined}
        className="grid gap-3 sm:grid-cols-2"
        onChange={edit}
        onSubmit={(event) => {
          event.preventDefault();
          preview.mutate();
        }}
      >
        {fields}
      </form>
      {error && (
        // A long form would hide its own refusal.
        <div ref={reveal}>
          <Refusal error={error} />
        </div>
      )}
      {formless && preview.isPending && <Loading rows={2} />}
      <div role="status" className="empty:hidden">
        {apply.data ? (
          <Notice tone="success" icon={Check}>
            {apply.data.message}
          </Notice>
        ) : (
          changes && (
            <p className="text-muted">
              {changes.length === 0
                ? `There is nothing to change. ${preview.data?.message}`
                : `This will change ${plural(changes.length, "file")} in ${project.name}${project.branch ? `, on ${project.branch}` : ""}.`}
            </p>
          )
        )}
      </div>
      {changes && changes.length > 0 && <FileChanges changes={changes} />}
    </Dialog>
  );
}
