import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { chown, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { S3 } from '@aws-sdk/client-s3';
import { SecretsManager } from '@aws-sdk/client-secrets-manager';
import { SQS } from '@aws-sdk/client-sqs';
import pg from 'pg';
import { inject } from 'vitest';

/** Makes the template's queues, file bucket and secrets in moto, with the template's own properties. */
export async function createResources(assembly, databaseUrl) {
  const [s3, sqs, secrets] = [new S3(), new SQS(), new SecretsManager()];
  // A dead-letter queue comes before its queue in the template.
  for (const { id, QueueName, RedrivePolicy, VisibilityTimeout } of assembly.all('SQS::Queue')) {
    const redrive = RedrivePolicy && { RedrivePolicy: JSON.stringify(assembly.resolve(RedrivePolicy)) };
    const { QueueUrl } = await sqs.createQueue({
      QueueName,
      Attributes: { VisibilityTimeout: `${VisibilityTimeout}`, ...redrive },
    });
    const { Attributes } = await sqs.getQueueAttributes({ QueueUrl, AttributeNames: ['QueueArn'] });
    assembly.made[id] = { Ref: QueueUrl, Arn: Attributes.QueueArn };
  }

  const {
    id,
    BucketName: Bucket,
    ...bucket
  } = assembly.resolve(assembly.all('S3::Bucket').find(({ BucketName }) => BucketName));
  assembly.made[id] = { Ref: Bucket };
  await s3.createBucket({ Bucket });
  await s3.putBucketVersioning({ Bucket, VersioningConfiguration: bucket.VersioningConfiguration });
  const QueueConfigurations = bucket.NotificationConfiguration.QueueConfigurations.map(({ Event, Queue, Filter }) => ({
    Events: [Event],
    QueueArn: Queue,
    Filter: { Key: { FilterRules: Filter.S3Key.Rules } },
  }));
  await s3.putBucketNotificationConfiguration({ Bucket, NotificationConfiguration: { QueueConfigurations } });

  const { port, pathname, username, password } = new URL(databaseUrl);
  const [attachment] = assembly.all('SecretsManager::SecretTargetAttachment');
  const attached = { host: 'localhost', port: Number(port), dbname: pathname.slice(1), username, password };
  for (const { id, GenerateSecretString: recipe } of assembly.all('SecretsManager::Secret')) {
    const random = randomBytes(20).toString('hex');
    const json = id === attachment.SecretId.Ref ? attached : { [recipe.GenerateStringKey]: random };
    const value = recipe.SecretStringTemplate ? JSON.stringify(json) : random;
    assembly.made[id] = { Ref: (await secrets.createSecret({ Name: id, SecretString: value })).ARN, value };
  }
  assembly.made[attachment.id] = assembly.made[attachment.SecretId.Ref];
  return { s3, sqs, secrets, bucket: Bucket };
}

/** Gives the test cluster a certificate, since functions refuse a database without one. Returns its path. */
export async function serveTls() {
  const superuser = new pg.Client(inject('cluster').superuserUrl);
  await superuser.connect();
  const folder = join(inject('cluster').folder, 'postgres', 'data');
  const [key, certificate] = [join(folder, 'server.key'), join(folder, 'server.crt')];
  const request = 'req -x509 -nodes -newkey rsa:2048 -subj /CN=localhost -addext subjectAltName=DNS:localhost';
  execFileSync('openssl', [...request.split(' '), '-keyout', key, '-out', certificate], { stdio: 'ignore' });
  const { uid, gid } = await stat(folder);
  await chown(key, uid, gid);
  await superuser.query('ALTER SYSTEM SET ssl = on');
  await superuser.query('SELECT pg_reload_conf()');
  await superuser.end();
  return certificate;
}
