CREATE TABLE "last_start" (
	"public_url" text NOT NULL,
	"webhook_events" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "resume_keys" (
	"fingerprint" text PRIMARY KEY NOT NULL,
	"account_id" uuid NOT NULL,
	"wrong_tries" integer DEFAULT 0 NOT NULL,
	"used_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
ALTER TABLE "applications" ADD COLUMN "unsent" jsonb DEFAULT '{}'::jsonb NOT NULL;--> statement-breakpoint
ALTER TABLE "applications" ADD COLUMN "stage" text DEFAULT 'received' NOT NULL;--> statement-breakpoint
ALTER TABLE "applications" ADD COLUMN "history" jsonb DEFAULT '[]'::jsonb NOT NULL;--> statement-breakpoint
ALTER TABLE "applications" ADD COLUMN "asked" jsonb DEFAULT '[]'::jsonb NOT NULL;--> statement-breakpoint
ALTER TABLE "applications" ADD COLUMN "terms" jsonb;--> statement-breakpoint
ALTER TABLE "applications" ADD COLUMN "flags" jsonb DEFAULT '[]'::jsonb NOT NULL;--> statement-breakpoint
ALTER TABLE "applications" ADD COLUMN "is_owner_unconfirmed" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "applications" ADD COLUMN "applicant" "bytea";--> statement-breakpoint
ALTER TABLE "applications" ADD COLUMN "bvn_fingerprint" text;--> statement-breakpoint
ALTER TABLE "codes" ADD COLUMN "is_used" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "sessions" ADD COLUMN "key_fingerprint" text;--> statement-breakpoint
ALTER TABLE "sessions" ADD COLUMN "is_by_dob" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "resume_keys" ADD CONSTRAINT "resume_keys_account_id_accounts_id_fk" FOREIGN KEY ("account_id") REFERENCES "public"."accounts"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE UNIQUE INDEX "last_start_one_row" ON "last_start" USING btree ((true));--> statement-breakpoint
CREATE INDEX "resume_keys_by_account" ON "resume_keys" USING btree ("account_id");--> statement-breakpoint
CREATE INDEX "applications_by_bvn" ON "applications" USING btree ("bvn_fingerprint") WHERE "applications"."bvn_fingerprint" is not null;--> statement-breakpoint
CREATE INDEX "applications_by_stage" ON "applications" USING btree ("stage","submitted_at","reference") WHERE "applications"."submitted_at" is not null;--> statement-breakpoint
CREATE INDEX "applications_without_terms" ON "applications" USING btree ("id") WHERE "applications"."submitted_at" is not null and "applications"."terms" is null;