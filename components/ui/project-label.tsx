import { GitBranch } from "lucide-react";
import type { ReactNode } from "react";
import type { Project } from "@/lib/model/api/runs";

/** A project's repository, with its branch when it is one worktree of several, and its machine when that is another. */
export function ProjectLabel({ project }: { project: Project }): ReactNode {
  const worktree = project.name !== project.repository;
  return (
    <span title={project.root}>
      {project.repository}
      {worktree && <Branch name={project.branch ?? project.name} />}
      {!project.machine.local && ` on ${project.machine.name}`}
    </span>
  );
}

export function Branch({ name }: { name: string }): ReactNode {
  return (
    <span>
      {" "}
      <GitBranch className="inline size-3 align-[-1px]" /> {name}
    </span>
  );
}
