ALTER TABLE "documents" ADD COLUMN "problem" text;--> statement-breakpoint
ALTER TABLE "documents" ADD COLUMN "password" "bytea";