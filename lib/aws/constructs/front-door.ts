import { Duration } from 'aws-cdk-lib';
import { Certificate } from 'aws-cdk-lib/aws-certificatemanager';
import * as cloudfront from 'aws-cdk-lib/aws-cloudfront';
import { FunctionUrlOrigin, S3BucketOrigin } from 'aws-cdk-lib/aws-cloudfront-origins';
import type { IFunctionUrl } from 'aws-cdk-lib/aws-lambda';
import type { ISecret } from 'aws-cdk-lib/aws-secretsmanager';
import { Construct } from 'constructs';
import {
  CLIENT_ADDRESS_HEADER,
  contentSecurityPolicy,
  ORIGIN_SECRET_HEADER,
  SITE_HOST_HEADER,
} from '../../../shared/contracts/front-door.ts';
import { accept } from '../accept.ts';
import type { StageConfig } from '../tenant.ts';
import type { FileBucket } from './file-bucket.ts';
import { Site } from './site.ts';

interface Behind {
  apiUrl: IFunctionUrl;
  chatUrl: IFunctionUrl;
  originSecret: ISecret;
  files: FileBucket;
}

/** Deep links are rewritten here, because the distribution's error pages would mask the API's own 403 and 404. */
const ON_REQUEST = `function handler(event) {
  var request = event.request;
  if (!request.uri.startsWith('/api/')) request.uri = '/index.html';
  request.headers['${SITE_HOST_HEADER}'] = { value: request.headers.host.value };
  request.headers['${CLIENT_ADDRESS_HEADER}'] = { value: event.viewer.ip };
  return request;
}`;

/** One distribution for the site, the API and the chat. */
export class FrontDoor extends Construct {
  readonly distribution: cloudfront.Distribution;

  constructor(scope: Construct, { prefix, region, domain }: StageConfig, behind: Behind) {
    super(scope, 'FrontDoor');
    // CloudFront's names are shared by all of an account's regions.
    const name = `${prefix}-${region}`;
    const onRequest = new cloudfront.Function(this, 'OnRequest', {
      functionName: name,
      runtime: cloudfront.FunctionRuntime.JS_2_0,
      code: cloudfront.FunctionCode.fromInline(ON_REQUEST),
    });
    const cached = {
      responseHeadersPolicy: this.securityHeaders(name, behind.files),
      viewerProtocolPolicy: cloudfront.ViewerProtocolPolicy.REDIRECT_TO_HTTPS,
    };
    const live = {
      ...cached,
      cachePolicy: cloudfront.CachePolicy.CACHING_DISABLED,
      functionAssociations: [{ function: onRequest, eventType: cloudfront.FunctionEventType.VIEWER_REQUEST }],
    };
    // Origin access control would take over the Authorization header, and demand a hash of each body from the client.
    const service = (url: IFunctionUrl): cloudfront.BehaviorOptions => ({
      ...live,
      origin: new FunctionUrlOrigin(url, {
        readTimeout: Duration.seconds(60),
        customHeaders: { [ORIGIN_SECRET_HEADER]: behind.originSecret.secretValue.unsafeUnwrap() },
      }),
      viewerProtocolPolicy: cloudfront.ViewerProtocolPolicy.HTTPS_ONLY,
      allowedMethods: cloudfront.AllowedMethods.ALLOW_ALL,
      originRequestPolicy: cloudfront.OriginRequestPolicy.ALL_VIEWER_EXCEPT_HOST_HEADER,
      compress: false,
    });
    const site = S3BucketOrigin.withOriginAccessControl(new Site(this).bucket, {
      originAccessControl: new cloudfront.S3OriginAccessControl(this, 'SiteAccess', { originAccessControlName: name }),
    });

    this.distribution = new cloudfront.Distribution(this, 'Distribution', {
      comment: prefix,
      httpVersion: cloudfront.HttpVersion.HTTP2_AND_3,
      defaultBehavior: { ...live, origin: site },
      additionalBehaviors: {
        '/api/chat*': service(behind.chatUrl),
        '/api/*': service(behind.apiUrl),
        '/assets/*': { ...cached, origin: site },
      },
      ...(domain && {
        domainNames: [domain.name],
        certificate: Certificate.fromCertificateArn(this, 'Certificate', domain.certificateArn),
        minimumProtocolVersion: cloudfront.SecurityPolicyProtocol.TLS_V1_2_2021,
      }),
    });
    accept(this.distribution, {
      CFR1: "Which countries may connect is the tenant's business, not the product's.",
      CFR2: 'Rates are limited in the database, and SQL in a request is normal here, so managed rules would refuse it.',
      CFR3: "Access logs would keep shared links' secrets and the values in filters.",
      ...(!domain && { CFR4: "The TLS versions of CloudFront's own certificate cannot be set. A domain gets 1.2." }),
    });
  }

  private securityHeaders(name: string, files: FileBucket): cloudfront.ResponseHeadersPolicy {
    return new cloudfront.ResponseHeadersPolicy(this, 'Headers', {
      responseHeadersPolicyName: name,
      securityHeadersBehavior: {
        contentSecurityPolicy: { contentSecurityPolicy: contentSecurityPolicy([files.origin]), override: true },
        contentTypeOptions: { override: true },
        frameOptions: { frameOption: cloudfront.HeadersFrameOption.DENY, override: true },
        referrerPolicy: { referrerPolicy: cloudfront.HeadersReferrerPolicy.SAME_ORIGIN, override: true },
        strictTransportSecurity: { accessControlMaxAge: Duration.days(365), override: true },
      },
    });
  }
}
