ALTER TABLE "applications" ADD COLUMN "answers" jsonb DEFAULT '{}'::jsonb NOT NULL;--> statement-breakpoint
UPDATE "applications" SET
  "answers" = jsonb_strip_nulls(jsonb_build_object(
    'personal', "personal",
    'employment', "employment",
    'account', replace(encode("account", 'base64'), chr(10), '')
  )),
  "last_step" = replace("last_step", 'accepted', 'offer');--> statement-breakpoint
ALTER TABLE "applications" DROP COLUMN "personal";--> statement-breakpoint
ALTER TABLE "applications" DROP COLUMN "employment";--> statement-breakpoint
ALTER TABLE "applications" DROP COLUMN "account";
