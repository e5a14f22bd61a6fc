/** What every party, and the public page, may know of a signer's certificate. */
export interface SignerCertificate {
  /** Without the CPF that the certificate's name carries. */
  holder: string;
  issuer: string;
  serial_number: string;
  /** False under a root that the operator trusts and that is not ICP-Brasil's. */
  icp_brasil: boolean;
}

/** What the trail records of a signature made with the signer's own certificate. */
export interface CertificateProof extends SignerCertificate {
  sha256: string;
  not_before: string;
  not_after: string;
  root: string;
  policy: string;
  /** The PDF field that holds the signature. */
  field: string;
  /** Of the bytes that the signature and its revocation data added to the file. */
  appended_sha256: string;
}
