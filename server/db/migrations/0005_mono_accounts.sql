CREATE TABLE "mono_accounts" (
	"id" text PRIMARY KEY NOT NULL,
	"application_id" text,
	"status" text NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
ALTER TABLE "mono_accounts" ADD CONSTRAINT "mono_accounts_application_id_applications_id_fk" FOREIGN KEY ("application_id") REFERENCES "public"."applications"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "mono_accounts_by_application" ON "mono_accounts" USING btree ("application_id");