-- CreateTable
CREATE TABLE "Machine" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "name" TEXT NOT NULL,
    "lastSeenAt" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "Folder" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "machineId" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "kind" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "Project" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "machineId" TEXT NOT NULL,
    "root" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "repository" TEXT NOT NULL,
    "repositoryId" TEXT NOT NULL,
    "branch" TEXT,
    "hidden" BOOLEAN NOT NULL DEFAULT false,
    CONSTRAINT "Project_machineId_fkey" FOREIGN KEY ("machineId") REFERENCES "Machine" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Run" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "projectId" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "format" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "percent" REAL NOT NULL,
    "updatedAt" TEXT NOT NULL,
    "sortTitle" TEXT NOT NULL,
    "words" TEXT NOT NULL,
    "stuck" BOOLEAN NOT NULL,
    "missing" BOOLEAN NOT NULL,
    "hidden" BOOLEAN NOT NULL,
    "retired" BOOLEAN NOT NULL,
    "summary" TEXT NOT NULL,
    "detail" TEXT NOT NULL,
    CONSTRAINT "Run_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Checkpoint" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "detail" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "Gate" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "runId" TEXT NOT NULL,
    "fingerprint" TEXT NOT NULL,
    "waitingSince" TEXT NOT NULL,
    "question" TEXT NOT NULL,
    "detail" TEXT NOT NULL,
    CONSTRAINT "Gate_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Snooze" (
    "gateId" TEXT NOT NULL PRIMARY KEY,
    "fingerprint" TEXT NOT NULL,
    "until" TEXT
);

-- CreateTable
CREATE TABLE "Verdict" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "runId" TEXT NOT NULL,
    "gateId" TEXT NOT NULL,
    "gateKey" TEXT NOT NULL,
    "liveGateId" TEXT,
    "state" TEXT NOT NULL,
    "at" TEXT NOT NULL,
    "dismissed" BOOLEAN NOT NULL,
    "detail" TEXT NOT NULL,
    "mailbox" TEXT,
    "shown" TEXT NOT NULL,
    CONSTRAINT "Verdict_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Blob" (
    "hash" TEXT NOT NULL PRIMARY KEY,
    "content" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "Snapshot" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "runId" TEXT NOT NULL,
    "at" TEXT NOT NULL,
    "commit" TEXT,
    "digest" TEXT NOT NULL,
    "broken" BOOLEAN NOT NULL,
    "manifest" TEXT NOT NULL,
    CONSTRAINT "Snapshot_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Event" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "runId" TEXT NOT NULL,
    "at" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "kind" TEXT NOT NULL,
    "summary" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "file" TEXT,
    "line" INTEGER,
    "commit" TEXT,
    CONSTRAINT "Event_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Entry" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "runId" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "detail" TEXT,
    "phase" TEXT,
    "at" TEXT,
    "resolved" BOOLEAN NOT NULL,
    "pruned" BOOLEAN NOT NULL,
    "lastSeenAt" TEXT,
    "file" TEXT,
    "line" INTEGER,
    "verdictId" TEXT,
    "terms" TEXT NOT NULL,
    CONSTRAINT "Entry_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Setting" (
    "name" TEXT NOT NULL PRIMARY KEY,
    "value" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "Token" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "name" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "readOnly" BOOLEAN NOT NULL,
    "createdAt" TEXT NOT NULL
);

-- CreateIndex
CREATE INDEX "Run_projectId_idx" ON "Run"("projectId");

-- CreateIndex
CREATE INDEX "Run_retired_updatedAt_id_hidden_missing_status_stuck_idx" ON "Run"("retired", "updatedAt", "id", "hidden", "missing", "status", "stuck");

-- CreateIndex
CREATE INDEX "Run_retired_status_hidden_missing_stuck_updatedAt_idx" ON "Run"("retired", "status", "hidden", "missing", "stuck", "updatedAt");

-- CreateIndex
CREATE INDEX "Run_retired_sortTitle_id_idx" ON "Run"("retired", "sortTitle", "id");

-- CreateIndex
CREATE INDEX "Run_retired_percent_id_idx" ON "Run"("retired", "percent", "id");

-- CreateIndex
CREATE INDEX "Gate_runId_idx" ON "Gate"("runId");

-- CreateIndex
CREATE UNIQUE INDEX "Verdict_liveGateId_key" ON "Verdict"("liveGateId");

-- CreateIndex
CREATE INDEX "Verdict_runId_at_idx" ON "Verdict"("runId", "at");

-- CreateIndex
CREATE INDEX "Verdict_state_idx" ON "Verdict"("state");

-- CreateIndex
CREATE INDEX "Verdict_at_idx" ON "Verdict"("at");

-- CreateIndex
CREATE INDEX "Snapshot_runId_at_idx" ON "Snapshot"("runId", "at");

-- CreateIndex
CREATE INDEX "Event_runId_at_idx" ON "Event"("runId", "at");

-- CreateIndex
CREATE INDEX "Event_at_position_idx" ON "Event"("at", "position");

-- CreateIndex
CREATE INDEX "Entry_runId_idx" ON "Entry"("runId");

-- CreateIndex
CREATE INDEX "Entry_kind_at_idx" ON "Entry"("kind", "at");

-- CreateIndex
CREATE UNIQUE INDEX "Token_hash_key" ON "Token"("hash");
