import click


@click.command()
@click.argument("picture")
@click.option("--remote", is_flag=True)
def main(picture, remote):
    if remote:
        raise click.UsageError("remote pictures are not supported")
    click.echo(_labels(open(picture, "rb").read())[0])  # bug


if __name__ == "__main__":
    main()
