import { Effect, PolicyDocument, PolicyStatement, Role, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import type { Construct } from 'constructs';
import { accept } from '../accept.ts';
import type { FileBucket } from './file-bucket.ts';

const FILE_ACTIONS = {
  read: ['s3:GetObject', 's3:GetObjectVersion'],
  write: ['s3:PutObject', 's3:AbortMultipartUpload'],
  delete: ['s3:DeleteObjectVersion', 's3:DeleteObject'],
};
export type FileRights = Partial<Record<'uploads' | 'exports', (keyof typeof FILE_ACTIONS)[]>>;

const NETWORK_ACTIONS = [
  ...['CreateNetworkInterface', 'DescribeNetworkInterfaces', 'DescribeSubnets', 'DeleteNetworkInterface'],
  ...['AssignPrivateIpAddresses', 'UnassignPrivateIpAddresses'],
].map((action) => `ec2:${action}`);

/** A role with no managed policy. In a VPC, Lambda itself may attach network interfaces, and the function's code may not. */
export function serviceRole(scope: Construct, isInVpc: boolean): Role {
  const everywhere = { actions: NETWORK_ACTIONS, resources: ['*'] };
  const fromCode = { Null: { 'lambda:SourceFunctionArn': 'false' } };
  const statements = [
    new PolicyStatement(everywhere),
    new PolicyStatement({ ...everywhere, effect: Effect.DENY, conditions: fromCode }),
  ];
  const role = new Role(scope, 'Role', {
    assumedBy: new ServicePrincipal('lambda.amazonaws.com'),
    inlinePolicies: isInVpc ? { Network: new PolicyDocument({ statements }) } : {},
  });
  if (isInVpc) accept(role, { 'IAM5[Resource::*]': 'Lambda demands these network actions on every resource.' });
  return role;
}

export function grantFiles(role: Role, { arn }: FileBucket, rights: FileRights): void {
  for (const [folder, uses] of Object.entries(rights)) {
    const objects = `${arn}/${folder}/*`;
    role.addToPolicy(new PolicyStatement({ actions: uses.flatMap((use) => FILE_ACTIONS[use]), resources: [objects] }));
    accept(role, { [`IAM5[Resource::${objects}]`]: 'Keys are made of ids at run time, under this one prefix.' });
    if (uses.every((use) => use === 'write')) continue;
    const conditions = { StringLike: { 's3:prefix': `${folder}/*` } };
    role.addToPolicy(new PolicyStatement({ actions: ['s3:ListBucketVersions'], resources: [arn], conditions }));
  }
}
