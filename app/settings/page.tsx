import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Prefetch } from "@/components/api/prefetch";
import { channelsQuery, connectionsQuery, settingsQuery, tokensQuery } from "@/components/settings/settings-queries";
import { SettingsScreen } from "@/components/settings/settings-screen";
import { projectsQuery } from "@/components/ui/projects-query";
import { thresholdsSchema } from "@/lib/model/thresholds";

export const metadata: Metadata = { title: "Settings" };

// Read from the schema here, so that the browser need not load zod.
const THRESHOLDS = Object.entries(thresholdsSchema.shape).map(([name, field]) => ({
  name,
  label: field.meta()?.title ?? name,
  standard: field.parse(undefined),
}));

export default function SettingsPage(): ReactNode {
  return (
    <Prefetch
      load={(client) => [
        client.prefetchQuery(settingsQuery),
        client.prefetchQuery(projectsQuery),
        client.prefetchQuery(connectionsQuery),
        client.prefetchQuery(channelsQuery),
        client.prefetchQuery(tokensQuery),
      ]}
    >
      <SettingsScreen thresholds={THRESHOLDS} />
    </Prefetch>
  );
}
