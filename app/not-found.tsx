import { Compass } from "lucide-react";
import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { Page, PageHeader } from "@/components/ui/page";
import { EmptyState } from "@/components/ui/states";

export default function NotFound(): ReactNode {
  return (
    <Page>
      <PageHeader title="Not found" />
      <div className="card">
        <EmptyState
          icon={Compass}
          title="Nothing is at this address"
          action={<ButtonLink href="/runs">See all runs</ButtonLink>}
        >
          The link may be mistyped, or belong to a Missiondeck with another store.
        </EmptyState>
      </div>
    </Page>
  );
}
