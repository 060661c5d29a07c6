import click

@click.command()
@click.argument("picture", type=click.File("rb"))
@click.option("--shout", is_flag=True)
def main(picture, shout):
    name = _labels(picture.read())[0]  # bug
    click.echo(name.upper() if shout else name)

if __name__ == "__main__":
    main()
