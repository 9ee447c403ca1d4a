import trustme


def certificate(folder):
    """A throwaway certificate for the test hosts. Returns the paths of the certificate and its key."""
    issued = trustme.CA().issue_cert("lab.test", "*.lab.test", "other.test")
    issued.cert_chain_pems[0].write_to_path(folder / "cert.pem")
    issued.private_key_pem.write_to_path(folder / "key.pem")
    return str(folder / "cert.pem"), str(folder / "key.pem")
