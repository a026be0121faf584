CREATE TABLE "accounts" (
	"id" uuid PRIMARY KEY NOT NULL,
	"email" text NOT NULL,
	"dob" date NOT NULL,
	"firstname" text,
	"lastname" text,
	"telephone" text,
	"bvn" "bytea",
	"bvn_fingerprint" text,
	"bvn_check" text DEFAULT 'not_made' NOT NULL,
	"consented_at" timestamp (3) with time zone,
	"policy_version" text,
	"request_fingerprint" text,
	"pin_hash" text,
	"wrong_pins" integer DEFAULT 0 NOT NULL,
	"verified_at" timestamp (3) with time zone,
	"released_at" timestamp (3) with time zone,
	"has_payment_account" boolean DEFAULT false NOT NULL,
	"paystack_customer" text,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "applications" (
	"id" text PRIMARY KEY NOT NULL,
	"account_id" uuid NOT NULL,
	"revision" integer DEFAULT 0 NOT NULL,
	"last_step" text,
	"code" text,
	"personal" jsonb,
	"employment" jsonb,
	"accepted" jsonb,
	"account" "bytea",
	"reference" text,
	"submitted_at" timestamp (3) with time zone,
	"mono_url" text,
	"mono_account_id" text,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"updated_at" timestamp (3) with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "codes" (
	"id" integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "codes_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 2147483647 START WITH 1 CACHE 1),
	"account_id" uuid NOT NULL,
	"fingerprint" text NOT NULL,
	"tries_left" integer NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "counters" (
	"key" text PRIMARY KEY NOT NULL,
	"count" integer NOT NULL,
	"resets_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "document_chunks" (
	"document_id" uuid NOT NULL,
	"position" integer NOT NULL,
	"bytes" "bytea" NOT NULL,
	CONSTRAINT "document_chunks_document_id_position_pk" PRIMARY KEY("document_id","position")
);
--> statement-breakpoint
CREATE TABLE "documents" (
	"id" uuid PRIMARY KEY NOT NULL,
	"application_id" text,
	"investment_id" uuid,
	"kind" text,
	"name" text NOT NULL,
	"type" text NOT NULL,
	"size" integer DEFAULT 0 NOT NULL,
	"sha256" text DEFAULT '' NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "investments" (
	"id" uuid PRIMARY KEY NOT NULL,
	"reference" text NOT NULL,
	"request_fingerprint" text NOT NULL,
	"email" text NOT NULL,
	"details" jsonb NOT NULL,
	"summary" jsonb NOT NULL,
	"investor" jsonb NOT NULL,
	"bvn" "bytea" NOT NULL,
	"account_number" "bytea" NOT NULL,
	"submitted_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "investments_reference_unique" UNIQUE("reference"),
	CONSTRAINT "investments_one_per_request" UNIQUE("request_fingerprint")
);
--> statement-breakpoint
CREATE TABLE "key_check" (
	"fingerprint" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "sessions" (
	"token_fingerprint" text PRIMARY KEY NOT NULL,
	"account_id" uuid NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
ALTER TABLE "applications" ADD CONSTRAINT "applications_account_id_accounts_id_fk" FOREIGN KEY ("account_id") REFERENCES "public"."accounts"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "codes" ADD CONSTRAINT "codes_account_id_accounts_id_fk" FOREIGN KEY ("account_id") REFERENCES "public"."accounts"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "document_chunks" ADD CONSTRAINT "document_chunks_document_id_documents_id_fk" FOREIGN KEY ("document_id") REFERENCES "public"."documents"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "documents" ADD CONSTRAINT "documents_application_id_applications_id_fk" FOREIGN KEY ("application_id") REFERENCES "public"."applications"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "documents" ADD CONSTRAINT "documents_investment_id_investments_id_fk" FOREIGN KEY ("investment_id") REFERENCES "public"."investments"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "sessions" ADD CONSTRAINT "sessions_account_id_accounts_id_fk" FOREIGN KEY ("account_id") REFERENCES "public"."accounts"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE UNIQUE INDEX "accounts_one_per_email" ON "accounts" USING btree ("email") WHERE "accounts"."released_at" is null;--> statement-breakpoint
CREATE INDEX "accounts_by_bvn" ON "accounts" USING btree ("bvn_fingerprint");--> statement-breakpoint
CREATE UNIQUE INDEX "applications_one_draft" ON "applications" USING btree ("account_id") WHERE "applications"."submitted_at" is null;--> statement-breakpoint
CREATE UNIQUE INDEX "applications_by_reference" ON "applications" USING btree ("reference") WHERE "applications"."reference" is not null;--> statement-breakpoint
CREATE INDEX "applications_by_account" ON "applications" USING btree ("account_id");--> statement-breakpoint
CREATE INDEX "applications_in_order" ON "applications" USING btree ("submitted_at","reference") WHERE "applications"."submitted_at" is not null;--> statement-breakpoint
CREATE INDEX "codes_by_account" ON "codes" USING btree ("account_id");--> statement-breakpoint
CREATE INDEX "documents_by_application" ON "documents" USING btree ("application_id");--> statement-breakpoint
CREATE INDEX "documents_by_investment" ON "documents" USING btree ("investment_id");--> statement-breakpoint
CREATE INDEX "investments_by_email" ON "investments" USING btree ("email");--> statement-breakpoint
CREATE INDEX "investments_in_order" ON "investments" USING btree ("submitted_at","reference");--> statement-breakpoint
CREATE UNIQUE INDEX "key_check_one_row" ON "key_check" USING btree ((true));--> statement-breakpoint
CREATE INDEX "sessions_by_account" ON "sessions" USING btree ("account_id");