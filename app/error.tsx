"use client";

import type { ReactNode } from "react";
import { Page, PageHeader } from "@/components/ui/page";
import { ErrorState } from "@/components/ui/states";

export default function ErrorPage({ error }: { error: Error & { digest?: string } }): ReactNode {
  // Next keeps the message of an error on the server out of the browser.
  const cause = error.digest ? "The terminal that runs Missiondeck shows the cause." : error;
  return (
    <Page>
      <PageHeader title="Something went wrong" />
      <div className="card">
        <ErrorState title="This page could not be shown" error={cause} retry={() => location.reload()} />
      </div>
    </Page>
  );
}
