-- DropIndex
DROP INDEX "Entry_kind_at_idx";

-- DropIndex
DROP INDEX "Event_at_position_idx";

-- DropIndex
DROP INDEX "Event_runId_at_idx";

-- AlterTable
ALTER TABLE "Event" ADD COLUMN     "guessedAt" TEXT,
ADD COLUMN     "name" TEXT,
ADD COLUMN     "phase" TEXT,
ADD COLUMN     "topic" TEXT NOT NULL;

-- CreateTable
CREATE TABLE "Backfill" (
    "projectId" TEXT NOT NULL,
    "detail" TEXT NOT NULL,

    CONSTRAINT "Backfill_pkey" PRIMARY KEY ("projectId")
);

-- CreateIndex
CREATE INDEX "Entry_kind_at_runId_idx" ON "Entry"("kind", "at", "runId");

-- CreateIndex
CREATE INDEX "Event_runId_topic_idx" ON "Event"("runId", "topic");

-- CreateIndex
CREATE INDEX "Event_at_position_runId_kind_idx" ON "Event"("at", "position", "runId", "kind");
