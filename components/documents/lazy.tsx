"use client";

import dynamic from "next/dynamic";
import type { ReactNode } from "react";
import { Loading } from "@/components/ui/states";

// Screens import the renderers from here, so that their code loads only where one is shown.

const loading = (): ReactNode => <Loading rows={2} />;

/** `<DocumentView file text />`: a file, rendered as its kind reads best. */
export const DocumentView = dynamic(() => import("./document-view").then((loaded) => loaded.DocumentView), { loading });

/** `<Markdown text />` */
export const Markdown = dynamic(() => import("./markdown").then((loaded) => loaded.Markdown), { loading });

/** `<FileChanges changes />`: the unified diffs of a verdict, an action or a comparison. */
export const FileChanges = dynamic(() => import("./diff-view").then((loaded) => loaded.FileChanges), { loading });

/** `<TextDiff name before after />` */
export const TextDiff = dynamic(() => import("./diff-view").then((loaded) => loaded.TextDiff), { loading });
