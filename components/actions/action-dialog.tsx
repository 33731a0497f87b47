import type { ReactNode } from "react";
import type { OfferedAction } from "@/lib/model/action";
import type { RunDetail } from "@/lib/model/api/runs";
import { messageOf } from "@/lib/model/failure";
import { ActionField } from "./action-field";
import { fieldsOf, inputOf, withLabels } from "./form-fields";
import { WriteDialog } from "./write-dialog";
import { actionWrite } from "./writes";

type Props = { run: RunDetail; action: OfferedAction; onClose: () => void };

export function ActionDialog({ run, action, onClose }: Props): ReactNode {
  const fields = fieldsOf(action);
  const send = actionWrite(run.id, action.name, (form) => inputOf(fields, form));
  return (
    <WriteDialog
      title={action.title}
      description={action.description}
      project={run.project}
      fields={fields.length > 0 && fields.map((field) => <ActionField key={field.name} field={field} />)}
      send={(form, dryRun) =>
        send(form, dryRun).catch((cause) => Promise.reject(new Error(withLabels(messageOf(cause), fields), { cause })))
      }
      onClose={onClose}
    />
  );
}
