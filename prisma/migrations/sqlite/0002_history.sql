-- DropIndex
DROP INDEX "Entry_kind_at_idx";

-- CreateTable
CREATE TABLE "Backfill" (
    "projectId" TEXT NOT NULL PRIMARY KEY,
    "detail" TEXT NOT NULL
);

-- RedefineTables
PRAGMA defer_foreign_keys=ON;
PRAGMA foreign_keys=OFF;
CREATE TABLE "new_Event" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "runId" TEXT NOT NULL,
    "at" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "kind" TEXT NOT NULL,
    "topic" TEXT NOT NULL,
    "guessedAt" TEXT,
    "commit" TEXT,
    "subject" TEXT NOT NULL,
    "summary" TEXT NOT NULL,
    "name" TEXT,
    "phase" TEXT,
    "file" TEXT,
    "line" INTEGER,
    CONSTRAINT "Event_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);
INSERT INTO "new_Event" ("at", "commit", "file", "id", "kind", "line", "position", "runId", "subject", "summary") SELECT "at", "commit", "file", "id", "kind", "line", "position", "runId", "subject", "summary" FROM "Event";
DROP TABLE "Event";
ALTER TABLE "new_Event" RENAME TO "Event";
CREATE INDEX "Event_runId_topic_idx" ON "Event"("runId", "topic");
CREATE INDEX "Event_at_position_runId_kind_idx" ON "Event"("at", "position", "runId", "kind");
PRAGMA foreign_keys=ON;
PRAGMA defer_foreign_keys=OFF;

-- CreateIndex
CREATE INDEX "Entry_kind_at_runId_idx" ON "Entry"("kind", "at", "runId");
