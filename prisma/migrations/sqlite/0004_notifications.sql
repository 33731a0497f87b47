-- AlterTable
ALTER TABLE "Machine" ADD COLUMN "publicUrl" TEXT;

-- CreateTable
CREATE TABLE "Channel" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "destination" TEXT NOT NULL,
    "createdAt" TEXT NOT NULL,
    "disabled" BOOLEAN NOT NULL,
    "busyUntil" TEXT NOT NULL,
    "lastSentAt" TEXT,
    "lastError" TEXT
);

-- CreateTable
CREATE TABLE "Outbox" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "channelId" TEXT NOT NULL,
    "notice" TEXT NOT NULL,
    "attempts" INTEGER NOT NULL,
    "dueAt" TEXT NOT NULL,
    "sentAt" TEXT
);

-- CreateIndex
CREATE INDEX "Outbox_sentAt_dueAt_idx" ON "Outbox"("sentAt", "dueAt");
