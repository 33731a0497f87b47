import type { ReactNode } from "react";
import type { OfferedAction } from "@/lib/model/action";
import type { RunDetail } from "@/lib/model/api/runs";
import { ActionField } from "./action-field";
import { fieldsOf, inputOf } from "./form-fields";
import { WriteDialog } from "./write-dialog";
import { actionWrite } from "./writes";

type Props = { run: RunDetail; action: OfferedAction; onClose: () => void };

export function ActionDialog({ run, action, onClose }: Props): ReactNode {
  const fields = fieldsOf(action);
  return (
    <WriteDialog
      title={action.title}
      description={action.description}
      project={run.project}
      fields={fields.length > 0 && fields.map((field) => <ActionField key={field.name} field={field} />)}
      send={actionWrite(run.id, action.name, (form) => inputOf(fields, form))}
      onClose={onClose}
    />
  );
}
