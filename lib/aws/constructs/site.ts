import { join } from 'node:path';
import { DefaultStackSynthesizer, RemovalPolicy, Stack } from 'aws-cdk-lib';
import { BlockPublicAccess, Bucket, type CfnBucket } from 'aws-cdk-lib/aws-s3';
import { BucketDeployment, CacheControl, Source } from 'aws-cdk-lib/aws-s3-deployment';
import { Construct } from 'constructs';
import { accept } from '../accept.ts';
import { buildSite, builtBy } from '../bundle.ts';
import { PROJECT_ROOT } from '../project-root.ts';

/** The built React site, in a private bucket. */
export class Site extends Construct {
  readonly bucket: Bucket;

  constructor(scope: Construct) {
    super(scope, 'Site');
    this.bucket = new Bucket(this, 'Bucket', {
      blockPublicAccess: BlockPublicAccess.BLOCK_ALL,
      enforceSSL: true,
      removalPolicy: RemovalPolicy.DESTROY,
      autoDeleteObjects: true,
    });
    accept(this.bucket, { S1: "It holds only the site's public code." });

    const sources = [Source.asset(join(PROJECT_ROOT, 'web'), builtBy(buildSite))];
    // Old scripts stay, since a page that is open may still ask for them.
    const copy = (id: string, include: string, cache: string): BucketDeployment =>
      new BucketDeployment(this, id, {
        sources,
        destinationBucket: this.bucket,
        exclude: ['*'],
        include: [include],
        prune: false,
        cacheControl: [CacheControl.fromString(cache)],
      });
    const assets = copy('Assets', 'assets/*', 'public, max-age=31536000, immutable');
    copy('Page', 'index.html', 'no-cache').node.addDependency(assets);
    this.acceptCopier(assets);
  }

  private acceptCopier({ handlerRole }: BucketDeployment): void {
    const stack = Stack.of(this);
    const wildcards = [
      ...['GetObject', 'GetBucket', 'List', 'DeleteObject', 'Abort'].map((action) => `Action::s3:${action}*`),
      `Resource::arn:aws:s3:::cdk-${DefaultStackSynthesizer.DEFAULT_QUALIFIER}-assets-${stack.account}-${stack.region}/*`,
      `Resource::<${stack.getLogicalId(this.bucket.node.defaultChild as CfnBucket)}.Arn>/*`,
    ];
    const reason = "CDK's own copier, which runs only in a deploy, and reaches only the site and CDK's assets.";
    const rules = [
      'L1',
      'IAM4[Policy::arn:<AWS::Partition>:iam::aws:policy/service-role/AWSLambdaBasicExecutionRole]',
      ...wildcards.map((finding) => `IAM5[${finding}]`),
    ];
    accept(handlerRole.node.scope ?? handlerRole, Object.fromEntries(rules.map((rule) => [rule, reason])));
  }
}
